package api_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"regexp"
	"slices"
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

// form makes a body of files, given their names and contents in turn.
func form(files ...string) (body []byte, mediaType string) {
	var written bytes.Buffer
	writer := multipart.NewWriter(&written)
	for file := range slices.Chunk(files, 2) {
		must(io.WriteString(must(writer.CreateFormFile("file", file[0])), file[1]))
	}
	_ = writer.Close()
	return written.Bytes(), writer.FormDataContentType()
}

func TestAFormOfLogsIsStoredWholeOrNotAtAll(t *testing.T) {
	server, mill, orchard := apitest.Start(t), logFixture("mill.db"), logFixture("orchard.html")
	post := func(files ...string) apitest.Answer {
		body, mediaType := form(files...)
		return server.Owner().Post("/imports?party=Bram", body, "Content-Type", mediaType)
	}
	if detail := post("mill.db", mill, "diary.txt", "Dear diary").Refused(http.StatusBadRequest, "unknown_format"); !strings.HasPrefix(detail, "diary.txt: ") {
		t.Errorf("the refusal names no file: %s", detail)
	}
	post().Refused(http.StatusBadRequest, "unknown_format")
	post("", mill).Refused(http.StatusBadRequest, "bad_option")
	post(slices.Repeat([]string{"mill.db", ""}, 1001)...).Refused(http.StatusRequestEntityTooLarge, "too_large")
	whole, mediaType := form("mill.db", mill, "orchard.html", orchard)
	second := bytes.Index(whole, []byte(`filename="orchard`))
	for _, length := range []int{second - 60, second, bytes.Index(whole, []byte(orchard)) - 2, len(whole) - 100} {
		server.Owner().Post("/imports", whole[:length], "Content-Type", mediaType).Refused(http.StatusBadRequest, "body_cut_short")
	}
	if count := countCampaigns(server); count != 0 {
		t.Fatalf("there are %d campaigns", count)
	}

	var answer importAnswer
	made := post(`C:\\logs\\chat`, mill, "../chat", orchard).Want(http.StatusCreated)
	made.Into(&answer)
	if story := server.GM(made).Get("/story?format=md").String(); !strings.Contains(story, "The mill is warm.") || !strings.Contains(story, "Every pear") {
		t.Errorf("a log is missing from:\n%s", story)
	}
	for _, words := range []string{"File      chat: ", "File      chat (2): ", "Party     Bram\n"} {
		if !strings.Contains(answer.Report.Text, words) {
			t.Errorf("%q is not in:\n%s", words, answer.Report.Text)
		}
	}
	post("mill.db", mill, "old.jsonl", server.GM(made).Get("/archive").String()).Refused(http.StatusBadRequest, "ambiguous_file")
}

func TestAnImportThatIsSentAgainIsStoredOnce(t *testing.T) {
	server := apitest.Start(t)
	send := func(key, file string) string {
		return server.Owner().Post("/imports?die=d6", file, "Idempotency-Key", key).Want(http.StatusCreated).String()
	}
	first := send("a", "4\n2\n")
	send("b", "4\n2\n")
	send("a", "5\n2\n")
	if again := send("a", "4\n2\n"); again != first || countCampaigns(server) != 3 {
		t.Errorf("there are %d campaigns, and the answer was\n%s\nand then\n%s", countCampaigns(server), first, again)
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
