package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/apitest"
)

func TestAMergedCharacterIsFoundUnderEitherName(t *testing.T) {
	gm := apitest.Start(t).Create("freeform")
	made := gm.Send(`{"type":"character.create","name":"Gus","counters":{"Gold":3}}`)
	old := made.Events[0].ID
	gm.Send(`{"type":"roll","dice":"1d6","character":"Gus"}
{"type":"roll","dice":"1d6","character":"Gustav"}
{"type":"character.merge","character":"Gus","into":"Gustav"}
{"type":"character.side","character":"` + old + `","side":"party"}`)
	var all struct {
		Characters []struct {
			Name, Side string
			Merged     []string
		}
	}
	gm.Get("/characters").Into(&all)
	wantEqual(t, "the sheets", fmt.Sprint(all.Characters), "[{Gustav party [Gus]}]")
	for _, ref := range []string{"Gus", "Gustav", old} {
		var ledger struct {
			Rolls []struct{ Characters []string }
		}
		gm.Get("/rolls?character=" + ref).Into(&ledger)
		wantEqual(t, "the rolls of "+ref, fmt.Sprint(ledger.Rolls), "[{[Gustav]} {[Gustav]}]")
	}
	var then struct{ Name string }
	gm.Get(fmt.Sprint("/characters/Gustav?at=", made.Seq)).Into(&then)
	wantEqual(t, "before there was a Gustav", then.Name, "Gus")
	if history := gm.Get("/characters/Gustav/history?field=counters.Gold").String(); !strings.Contains(history, "Gustav's Gold went from 0 to 3") {
		t.Errorf("the gold came from nowhere: %s", history)
	}
}
