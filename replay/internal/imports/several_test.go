package imports

import (
	"fmt"
	"net/url"
	"path"
	"strings"
	"testing"
)

func TestSeveralLogsGoInOldestFirstAndOnce(t *testing.T) {
	options, _ := ParseOptions(url.Values{"speaker": {"Ilse=Ilse Vane", "Ilsa=Nobody"}, "die": {"d6"}})
	folder := folderOf(map[string]string{"a.db": dayByDay("cd"), "b.gz": gzipped(dayByDay("abc")), "0.txt": "4\n2\n"}, path.Clean)
	files, err := ReadSeveral(t.Context(), folder, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	d := newDraft()
	report, err := RecordAll(t.Context(), d, files, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	const want = `[{b.gz foundry-db map[] 3} {a.db foundry-db map[] 2} {0.txt tally-faces map[d6:2] 2}] ` +
		`[{2024-05-03  1} {2024-05-04  1} {2024-05-05  1} {2024-05-06  1}] 7 1 6 2024-05-03 2024-05-06 1`
	got := fmt.Sprintf("%v %v %d %d %d %.10s %.10s %d", report.Files, report.Sessions, report.Messages, report.Already, report.Added.Messages, report.First, report.Last, len(report.Cast))
	if got != want || report.Added.Events != len(d.Added()) {
		t.Errorf("got  %s\nwant %s\n%s", got, want, report.Text)
	}
	if len(report.Warnings) != 1 || !strings.Contains(report.Warnings[0], `Nobody in the files is called "Ilsa"`) {
		t.Errorf("warned %q", report.Warnings)
	}
}

func TestAFilesNameLosesItsExtension(t *testing.T) {
	for name, want := range map[string]string{
		"Mill.zip": "Mill", "mill.db.gz": "mill", "MILL.HTML": "MILL", "Vol.2.csv": "Vol.2", "Dr.Who": "Dr.Who", "St. Ives": "St. Ives",
		"messages.db": "Imported game", "messages.zip": "Imported game", "chat.db": "Imported game", ".zip": "Imported game",
	} {
		if got := mustImport(t, newDraft(), dayByDay("a"), "name="+url.QueryEscape(name)).Title; got != want {
			t.Errorf("%s is titled %q", name, got)
		}
	}
}

func TestASpeakerWithAnEqualsSignCanBeMerged(t *testing.T) {
	report := mustImport(t, newDraft(), strings.ReplaceAll(dayByDay("a"), "Ilse", "E=mc"), "speaker="+url.QueryEscape(`E\=mc=a=b`))
	if report.Cast[0].Name != "a=b" {
		t.Errorf("the cast is %v", report.Cast)
	}
}

func TestTheFallbackZoneComesLast(t *testing.T) {
	const fallback, explicit = "fallback_time_zone=Pacific/Auckland", "&time_zone=America/Denver"
	orchard := fixture(t, "orchard.html")
	for name, test := range map[string]struct{ content, query, sameAs string }{
		"a page's own zone wins":    {orchard, fallback, ""},
		"a chosen zone wins":        {orchard, fallback + explicit, explicit},
		"instants are dated by it":  {dayByDay("a"), fallback, "time_zone=Pacific/Auckland"},
		"bare times are put in it":  {fixture(t, "mill.txt"), fallback, "time_zone=Pacific/Auckland"},
		"a bare date does not move": {"Date,Die,Face\n2024-05-03,d6,4\n", "fallback_time_zone=America/Denver", ""},
	} {
		dated := func(query string) string {
			report := mustImport(t, newDraft(), test.content, query)
			return fmt.Sprint(report.First, report.Sessions)
		}
		if got, want := dated(test.query), dated(test.sameAs); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
