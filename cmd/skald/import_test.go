package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/syndtr/goleveldb/leveldb"
)

const logs = "../../replay/internal/imports/testdata/"

func TestImportPrintsItsReportAndThenTheID(t *testing.T) {
	s := newShell(t)
	s.wantIn(s.ok("import", logs+"orchard.html", "--dry-run"), "roll20-html", "Would add 9 messages")
	if list := s.ok("campaigns"); strings.Contains(list, "Orchard") {
		t.Errorf("a dry run stored:\n%s", list)
	}
	printed := strings.Fields(s.ok("import", logs+"orchard.html", "--speaker", "Zoë Quill=Quill, Z.", "--title", "Pears"))
	id := printed[len(printed)-1]
	s.wantIn(s.ok("rolls", id), `"Quill, Z.",to tread softly,2d6+1,8,,,d6,2,`)

	_, stop := s.serve()
	defer stop()
	s.wantIn(s.ok("import", logs+"orchard.html", "--into", "Pears"), "Already   9 messages", "Added     nothing", id)
	s.wantIn(s.exits(0, "3\n1\n", "import", "-", "--die", "d4", "--json"), `"format": "tally-faces"`, `"d4": 2`)
	s.wantIn(s.exits(exitFailure, "3\n1\n", "import", "-"), "--die d20")
	s.wantIn(s.exits(exitUsage, "", "import", logs+"mill.txt", "--time-zone", "Mars"), "not a time zone")
	s.wantIn(s.exits(exitFailure, "", "import", logs+"absent.db"), "absent.db")

	archive := filepath.Join(t.TempDir(), "pears.jsonl")
	s.ok("export", id, "-o", archive)
	s.wantIn(s.ok("import", archive, "--title", "Other"), "skald-archive", "Campaign  Pears", "were not used")
}

func TestNotesAreImportedFromTheCommandLine(t *testing.T) {
	const notes = "../../replay/testdata/notes/thews-glass-tooth.txt"
	s := newShell(t)
	s.wantIn(s.exits(exitFailure, "", "import", notes), "--as notes")
	s.wantIn(s.exits(exitUsage, "", "import", notes, "--as", "notes", "--after", "3"), "laid over")
	s.wantIn(s.ok("import", notes, "--as", "notes", "--dry-run"), "talk: pizza", "the sheets of On Mighty Thews", "nothing was stored")
	s.wantIn(s.ok("import", notes, "--as", "notes", "--ruleset", "thews"), "“4ish” is taken as 4", "Added     35 lines")
	s.wantIn(s.ok("import", notes, "--as", "notes", "--into", "The Glass Tooth"), "Added     nothing")
	s.wantIn(s.exits(0, "Sarn hurt: a stubbed toe", "import", "-", "--as", "notes", "--into", "The Glass Tooth", "--after", "20", "--dry-run"), "narration after 20: Sarn hurt")

	// This variable is for making campaigns, and a log has always been imported whatever it says.
	t.Setenv("SKALD_RULESET", "thews")
	s.ok("import", logs+"orchard.html")
}

func TestReplayHeadsAnImportedFight(t *testing.T) {
	s := newShell(t)
	s.ok("import", "../../examples/foundry-black-fen.db", "--title", "Fen")
	s.wantIn(s.ok("replay", "Fen", "--no-step"), "\nThe Black Dragon\n", "Turn Herald posted a card")
}

func TestImportOnlyReadsAFoundryWorld(t *testing.T) {
	s, store := newShell(t), filepath.Join(t.TempDir(), "warm-mill", "data", "messages")
	database, err := leveldb.OpenFile(store, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := database.Put([]byte("!messages!a"), []byte(`{"_id":"a","timestamp":1714759200000,"content":"<p>Warm.</p>"}`), nil); err != nil {
		t.Fatal(err)
	}
	database.Close()
	contents := func() (all string) {
		files, _ := os.ReadDir(store)
		for _, file := range files {
			content, _ := os.ReadFile(filepath.Join(store, file.Name()))
			all += file.Name() + string(content)
		}
		return all
	}
	before := contents()
	for _, path := range []string{store, filepath.Join(store, "..", "..")} {
		s.wantIn(s.ok("import", path), "Campaign  warm-mill", "foundry-leveldb", "Added     1 message")
	}
	if contents() != before {
		t.Error("the folder was changed")
	}
}

func TestImportTitlesAWorldAndFindsItsOlderChat(t *testing.T) {
	s, world := newShell(t), filepath.Join(t.TempDir(), "warm-mill")
	store := filepath.Join(world, "data", "messages")
	empty, err := leveldb.OpenFile(store, nil)
	if err != nil {
		t.Fatal(err)
	}
	empty.Close()
	older, _ := os.ReadFile(logs + "mill.db")
	if err := errors.Join(os.WriteFile(store+".db", older, 0o600), os.WriteFile(filepath.Join(world, "world.json"), []byte(`{"title":"Mill, Vol. 2"}`), 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{world, store, filepath.Dir(store)} {
		s.wantIn(s.ok("import", path, "--dry-run"), "Campaign  Mill, Vol. 2\n", "foundry-db", "holds no chat")
	}
	s.wantIn(s.ok("import", store+".db", "--dry-run"), "Campaign  Mill, Vol. 2\n")
}

func TestImportTakesSeveralLogsAndAParty(t *testing.T) {
	s := newShell(t)
	s.wantIn(s.ok("import", logs+"mill.db", logs+"orchard.html", "--speaker", "Bram=Bram, Esq.", "--party", "Bram, Esq."),
		"File      mill.db: ", "File      orchard.html: ", "Party     Bram, Esq.\n")
	s.wantIn(s.exits(exitFailure, "Dear diary", "import", logs+"mill.db", "-"), "-: The file's format is unknown")
}

func TestProgressOffATerminalIsALineASecond(t *testing.T) {
	var out strings.Builder
	meter := newMeter(&out)
	meter.show(step{Stage: "waiting"})
	meter.shown = meter.shown.Add(-time.Second)
	meter.show(step{Stage: "reading", Done: 1, Total: 4})
	meter.show(step{Stage: "reading", Done: 2, Total: 4})
	if meter.clear(); out.String() != "reading... 25%\n" {
		t.Errorf("showed %q", out.String())
	}
}
