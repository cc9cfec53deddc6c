package engine_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/draft"
)

func TestTheManualsScriptsPlay(t *testing.T) {
	for _, page := range []string{"../docs/thews.md", "../docs/playing.md"} {
		script := regexp.MustCompile("(?s)```json\n(.*?)```").FindSubmatch(must(os.ReadFile(page)))
		if err := draft.New(nil, chance.Seeded(1, "key")).Script(script[1]); err != nil {
			t.Errorf("%s: %v", page, err)
		}
	}
}
