//go:build unix

package writer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func answer(t *testing.T, command string, timeout time.Duration) string {
	program, err := Parse(command, timeout)
	if err != nil {
		return err.Error()
	}
	draft, err := program.Run(t.Context(), "the brief")
	if err != nil {
		return err.Error()
	}
	return draft
}

func TestAWriterRunsWithoutAShellAndWithinLimits(t *testing.T) {
	t.Setenv("SKALD_OWNER_TOKEN", "hush")
	for command, want := range map[string]string{
		`cat`:                                 "the brief",
		`echo "a  b" $HOME '$(date)' *`:       "a  b $HOME $(date) *",
		`cat | wc`:                            "without a shell",
		`cat "open`:                           "not closed",
		`no-such-writer`:                      "cannot be run",
		`true`:                                "printed nothing",
		`yes`:                                 "more than 1 MiB",
		`printf '\033[1mbold\033[0m\r\n'`:     "bold",
		`printf 'caf\351'`:                    "not UTF-8",
		`sh -c 'echo "[$SKALD_OWNER_TOKEN]"'`: "[]",
		`sh -c 'echo half; echo no model >&2; exit 3'`: "failed (exit status 3): no model",
	} {
		if got := answer(t, command, time.Minute); !strings.Contains(got, want) || strings.Contains(got, "\x1b") {
			t.Errorf("%s gives %q, want %q", command, got, want)
		}
	}
}

func TestALateWriterIsStoppedWithItsChildren(t *testing.T) {
	mark := filepath.Join(t.TempDir(), "outlived")
	if got := answer(t, "sh -c '(sleep 1; touch "+mark+") & wait'", 100*time.Millisecond); !strings.Contains(got, "took more than 100ms") {
		t.Errorf("it gives %q", got)
	}
	time.Sleep(1300 * time.Millisecond)
	if _, err := os.Stat(mark); err == nil {
		t.Error("the writer's child went on")
	}
}
