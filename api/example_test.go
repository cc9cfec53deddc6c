package api_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/skald-journal/skald/api"
)

func ExampleOpenHost() {
	data, err := os.MkdirTemp("", "skald")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(data)
	host, err := api.OpenHost(context.Background(), api.HostConfig{Data: data})
	if err != nil {
		log.Fatal(err)
	}
	defer host.Close()
	owner := rand.Text()
	server := httptest.NewServer(api.New(api.Config{Host: host, OwnerTokens: []string{owner}}))
	defer server.Close()

	request, _ := http.NewRequest(http.MethodPost, server.URL+"/api/v1/campaigns", strings.NewReader(`{"title":"Long Haul","ruleset":"freeform"}`))
	request.Header.Set("Authorization", "Bearer "+owner)
	response, err := server.Client().Do(request)
	if err != nil {
		log.Fatal(err)
	}
	defer response.Body.Close()
	campaigns, err := host.Campaigns(context.Background())
	fmt.Println(response.Status, campaigns[0].Title, err)
	// Output: 201 Created Long Haul <nil>
}
