package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/internal/server/folder"
	"github.com/skald-journal/skald/internal/text/names"
)

// A client calls the API as the owner.
type client struct {
	ctx context.Context
	folder.Address
	http  *http.Client
	close func() error
	// campaign is the id that paths are under, once one is chosen.
	campaign string
}

// do returns the body of a successful answer, or else the server's own words as an error.
func (c *client) do(method, path string, query url.Values, body io.Reader) (*http.Response, error) {
	if c.campaign != "" {
		path = "/campaigns/" + c.campaign + path
	}
	request, err := http.NewRequestWithContext(c.ctx, method, c.URL+"/api/v1"+path+"?"+query.Encode(), body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)
	if typed, isTyped := body.(typedBody); isTyped {
		request.Header.Set("Content-Type", typed.mediaType)
	}
	for {
		response, err := c.http.Do(request)
		if err != nil {
			return nil, fmt.Errorf("calling the server: %w", errors.Unwrap(err))
		}
		if response.StatusCode < http.StatusBadRequest {
			return response, nil
		}
		refusal := struct{ Detail string }{Detail: "the server answered " + response.Status}
		_ = json.NewDecoder(response.Body).Decode(&refusal) // The status will do, if there is no detail.
		response.Body.Close()
		if response.StatusCode != http.StatusTooManyRequests || body != nil {
			return nil, errors.New(refusal.Detail)
		}
		time.Sleep(200 * time.Millisecond)
	}
}

// call decodes the answer into a value, which may be a *json.RawMessage.
func (c *client) call(method, path string, query url.Values, body io.Reader, into any) error {
	response, err := c.do(method, path, query, body)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	return json.NewDecoder(response.Body).Decode(into)
}

func (c *client) get(path string, query url.Values, into any) error {
	return c.call(http.MethodGet, path, query, nil, into)
}

func (c *client) post(path string, body, into any) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	return c.call(http.MethodPost, path, nil, bytes.NewReader(encoded), into)
}

// find returns the id of the campaign with this id or title. An open campaign wins over a closed one of the same title.
func (c *client) find(ref string) (string, error) {
	var list struct{ Campaigns []api.CampaignSummary }
	if err := c.get("/campaigns", url.Values{"closed": {"true"}}, &list); err != nil {
		return "", err
	}
	var titles []string
	byClosed := map[bool][]string{}
	for _, campaign := range list.Campaigns {
		if strings.EqualFold(campaign.ID, ref) {
			return campaign.ID, nil
		}
		if titles = append(titles, campaign.Title); names.Same(campaign.Title, ref) {
			byClosed[campaign.Closed] = append(byClosed[campaign.Closed], campaign.ID)
		}
	}
	for _, ids := range [][]string{byClosed[false], byClosed[true]} {
		if len(ids) == 1 {
			return ids[0], nil
		} else if len(ids) > 1 {
			return "", fmt.Errorf("%d campaigns are called %q: give the id of one, %s", len(ids), ref, names.List(ids, "or"))
		}
	}
	return "", fmt.Errorf("there is no campaign or archive file called %q.%s \"skald campaigns\" lists the campaigns", ref, names.Suggest(ref, titles))
}

// with runs work with a client of the folder's server.
func (f *folderFlags) with(con *console, work func(*client) error) error {
	c, err := f.connect(con.ctx)
	if err != nil {
		return err
	}
	err = work(c)
	// What was acknowledged is in the journal, and the next start writes whatever this close could not.
	if unwritten := c.close(); unwritten != nil {
		con.complain(fmt.Errorf("warning: the data folder was not closed cleanly, which loses nothing: %w", unwritten))
	}
	return err
}

// campaignArg is embedded in every command that reads one campaign.
type campaignArg struct {
	Campaign string `arg:"" name:"campaign" help:"A campaign's id or title, or an archive file."`
	folderFlags
}

// with runs work with a client whose paths are under the campaign.
func (a *campaignArg) with(con *console, work func(*client) error) error {
	if namesArchive(a.Campaign) {
		return withArchive(con, a.Campaign, work)
	}
	return a.folderFlags.with(con, func(c *client) (err error) {
		if c.campaign, err = c.find(a.Campaign); err != nil {
			return err
		}
		return work(c)
	})
}
