package api_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/skald-journal/skald/api"
	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/replay"
)

func logFixture(name string) string {
	return string(must(os.ReadFile("../replay/internal/imports/testdata/" + name)))
}

type importAnswer struct {
	ID, Token string
	Report    replay.ImportReport
}

func importInto(server *apitest.Server, query, file string) (answer importAnswer) {
	server.Owner().Post("/imports?"+query, file).Want(http.StatusOK).Into(&answer)
	return answer
}

func countCampaigns(server *apitest.Server) int {
	var list struct{ Campaigns []any }
	server.Owner().Get("/campaigns").Into(&list)
	return len(list.Campaigns)
}

func TestAnImportedLogExportsVerifiesAndComesBackTheSame(t *testing.T) {
	here, there := apitest.Start(t), apitest.Start(t)
	for _, name := range []string{"orchard.html", "mill.db", "mill.txt", "rolls.csv"} {
		gm := here.GM(here.Owner().Post("/imports", logFixture(name)))
		archive := gm.Get("/archive").Want(http.StatusOK).Body
		if verified := replay.Verify(io.NewSectionReader(bytes.NewReader(archive), 0, int64(len(archive))), nil); !verified.OK {
			t.Fatalf("%s: %v", name, verified.Fault)
		}
		back := there.GM(there.Owner().Post("/imports", archive))
		for _, path := range []string{"/characters", "/rolls", "/dice", "/rolls.csv", "/story?format=md&edition=gm"} {
			if got, want := back.Get(path).Want(http.StatusOK).String(), gm.Get(path).String(); got != want {
				t.Errorf("%s, %s:\n%s\nwant:\n%s", name, path, got, want)
			}
		}
		if again := importInto(there, "into="+back.Campaign, logFixture(name)).Report; again.Added.Events != 0 || again.Already == 0 {
			t.Errorf("%s was added to its own archive:\n%s", name, again.Text)
		}
		there.Owner().Post("/imports?into="+back.Campaign, archive).Refused(http.StatusUnprocessableEntity, "archive_into")
		back.Send(`{"type":"roll","dice":"d6"}`)
	}
}

func TestAnImportedLogReadsAsACleanStory(t *testing.T) {
	server := apitest.Start(t)
	debris := regexp.MustCompile(`<[a-z/]|&\w+;|class=|\$\[\[|\{\{|\x{FFFC}|1d20|back in five|come back`)
	for name, want := range map[string][]string{
		"orchard.html": {"Every pear on every bough is made of glass.", "Zoë Quill holds her breath.", "Bram picks up 4 shards"},
		"mill.db":      {"The mill is warm.", "Who lit the stove?"},
	} {
		// A player really typed these tags, so they are words and not debris.
		file := strings.Replace(logFixture(name), "&lt;b&gt;at all&lt;/b&gt;", "at all", 1)
		var story struct{ Paragraphs []struct{ Text string } }
		server.GM(server.Owner().Post("/imports", file)).Get("/story?format=json").Into(&story)
		text := fmt.Sprint(story.Paragraphs)
		if found := debris.FindString(text); found != "" {
			t.Errorf("%s leaves %q in:\n%s", name, found, text)
		}
		for _, words := range want {
			if !strings.Contains(text, words) {
				t.Errorf("%s loses %q from:\n%s", name, words, text)
			}
		}
	}
}

func TestAPlayerSeesNoImportedSecret(t *testing.T) {
	server := apitest.Start(t)
	gm := server.GM(server.Owner().Post("/imports", logFixture("orchard.html")))
	player := gm.Invite("Ann", "player")
	for _, path := range []string{"/events", "/rolls", "/rolls.csv", "/dice", "/archive", "/entries"} {
		for client, sees := range map[apitest.Client]bool{gm: true, player: false} {
			if answer := client.Get(path).Want(http.StatusOK).String(); strings.Contains(answer, "Gardener") != sees {
				t.Errorf("%s for a seat that sees secrets (%t):\n%s", path, sees, answer)
			}
		}
	}
}

func TestADryRunOrARefusalStoresNothing(t *testing.T) {
	server, orchard := apitest.Start(t), logFixture("orchard.html")
	owner := server.Owner()
	if dry := importInto(server, "dry_run=true", orchard); dry.ID != "" || dry.Token != "" || dry.Report.Added.Messages != 9 {
		t.Errorf("a dry run gave %+v", dry)
	}
	owner.Post("/imports", orchard[:len(orchard)/2]).Refused(http.StatusBadRequest, "truncated_file")
	owner.Post("/imports", "Dear diary").Refused(http.StatusBadRequest, "unknown_format")
	owner.Post("/imports", "4\n2\n").Refused(http.StatusBadRequest, "ambiguous_file")
	owner.Post("/imports?die=d0", "4\n2\n").Refused(http.StatusBadRequest, "bad_option")
	owner.Post("/imports?into=nothing", orchard).Want(http.StatusNotFound)
	if count := countCampaigns(server); count != 0 {
		t.Fatalf("there are %d campaigns", count)
	}

	gm := server.GM(owner.Post("/imports?die=d6", "4\n2\n"))
	before := gm.Get("/archive").Body
	if dry := importInto(server, "dry_run=true&into="+gm.Campaign, orchard); dry.ID != "" || dry.Report.Added.Messages != 9 {
		t.Errorf("a dry run gave %+v", dry)
	}
	importInto(server, "dry_run=true", string(before))
	owner.Post("/imports", bytes.Replace(before, []byte(`"face":4`), []byte(`"face":6`), 1)).Refused(http.StatusBadRequest, "bad_archive")
	if !bytes.Equal(gm.Get("/archive").Body, before) || countCampaigns(server) != 1 {
		t.Error("something was stored")
	}
	if added := importInto(server, "into="+gm.Campaign, orchard); added.ID != gm.Campaign || !strings.Contains(gm.Get("/characters").String(), "Bram") {
		t.Errorf("adding gave %+v", added)
	}
}

func TestAnOversizedFileIsRefusedUnread(t *testing.T) {
	request := apitest.Start(t).Owner().Request(http.MethodPost, "/imports", nil, "Expect", "100-continue")
	never, _ := io.Pipe()
	defer never.Close()
	request.Body, request.ContentLength = never, replay.MaxImportBytes+1
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body := must(io.ReadAll(response.Body)); response.StatusCode != http.StatusRequestEntityTooLarge || !bytes.Contains(body, []byte("512 MiB")) {
		t.Errorf("got %d %s", response.StatusCode, body)
	}
}

func TestALongImportEndsItsProgressWithTheResultAndOutlastsARestart(t *testing.T) {
	server := apitest.Start(t)
	lastLine := func(file string) (last struct {
		importAnswer
		Error struct{ Code string }
	}) {
		lines := strings.Split(strings.TrimSpace(server.Owner().Post("/imports?die=d6&progress=true", file).Want(http.StatusOK).String()), "\n")
		for _, line := range lines[:len(lines)-1] {
			if !strings.HasPrefix(line, `{"progress":{"stage":"`) {
				t.Errorf("%s is no progress", line)
			}
		}
		if err := json.Unmarshal([]byte(lines[len(lines)-1]), &last); err != nil {
			t.Fatal(err)
		}
		return last
	}
	if refused := lastLine("Dear diary"); refused.Error.Code != "unknown_format" {
		t.Errorf("got %+v", refused)
	}
	// So many events take several messages of the journal, and several transactions of the projections.
	made := lastLine(strings.Repeat("1\n2\n3\n4\n5\n6\n", 3000))
	server.Close()
	gm := apitest.Client{Server: apitest.StartIn(t, server.Data, api.Config{}), Token: made.Token, Campaign: made.ID}
	if dice := gm.Get("/dice").String(); !strings.Contains(dice, `"counts":[3000,3000,3000,3000,3000,3000]`) {
		t.Errorf("the dice are %s", dice)
	}
}
