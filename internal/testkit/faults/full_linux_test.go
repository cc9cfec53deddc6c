package faults

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/skald-journal/skald/internal/testkit/needs"
	"github.com/skald-journal/skald/internal/testkit/process"
)

// onSmallDisk returns a command that sees a 24 MB disk at the data folder. The mount is its own, and goes when it does.
func (s *server) onSmallDisk(program ...string) *exec.Cmd {
	script := `mount -t tmpfs -o size=24m none "$SKALD_DATA" && exec "$@"`
	return withOwnMounts(process.Command("sh", s.env, append([]string{"-c", script, "sh"}, program...)...))
}

func withOwnMounts(command *exec.Cmd) *exec.Cmd {
	command.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS
	command.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
	command.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	return command
}

// startOnSmallDisk returns a server that keeps 8 MB free, and the path by which another program can fill its disk.
// The script runs first, with the program as $0.
func startOnSmallDisk(t *testing.T, script string) (s *server, ballast string) {
	t.Parallel()
	s = newServer(t, "SKALD_MIN_FREE=8")
	if out, err := s.onSmallDisk("true").CombinedOutput(); err != nil {
		needs.Lacks(t, "this system lets no process mount a disk of its own: %v %s", err, out)
	}
	s.Process = start(t, s.onSmallDisk("sh", "-c", script+"\nexec \"$0\" serve", skald()))
	s.await()
	return s, fmt.Sprintf("/proc/%d/root%s/ballast", s.Pid, s.data)
}

// wantSound checks the journal itself, by way of the server, since no other process sees its folder.
func (c *campaign) wantSound(s *server) {
	var report struct{ Campaigns []any }
	if check(c.t, s.root().Call(c.t.Context(), http.MethodPost, "/api/v1/repair", "", "", &report)); len(report.Campaigns) > 0 {
		c.t.Fatalf("a check found %v", report)
	}
	check(c.t, s.root().Call(c.t.Context(), http.MethodPost, "/api/v1/rebuild", "", "", nil))
	c.wantWhole(s)
}

func TestNearlyFullDisk(t *testing.T) {
	s, ballast := startOnSmallDisk(t, "")
	c := s.newCampaign()
	c.play(s, "before", 20)

	// Another program takes all but a little, play takes that, and the program goes on to take the margin too.
	check(t, os.WriteFile(ballast, make([]byte, int(s.metric("skald_disk_free_bytes"))-8<<20-200_000), 0o600))
	for i, status := 0, http.StatusOK; status == http.StatusOK; i++ {
		status, _, _ = c.try(t.Context(), s, fmt.Sprint("filling ", i))
	}
	if os.WriteFile(ballast+"2", make([]byte, 24<<20), 0o600) == nil {
		t.Fatal("the disk is not full")
	}
	// The projections and the heads each try to write in this time.
	time.Sleep(1500 * time.Millisecond)
	c.wantRefused(s, "storage_full")
	wantText(t, s.readiness(), "Degraded", "nearly full")
	c.wantWhole(s)

	check(t, os.Remove(ballast))
	check(t, os.Remove(ballast+"2"))
	c.send(s, "refused")
	c.play(s, "after", 20)
	c.wantSound(s)
}

func TestStartOnAFullDisk(t *testing.T) {
	s, ballast := startOnSmallDisk(t, `"$0" new Old --ruleset freeform; cat /dev/zero >"$SKALD_DATA/ballast"`)
	var list struct{ Campaigns []struct{ ID string } }
	check(t, s.root().Call(t.Context(), http.MethodGet, "/api/v1/campaigns", "", "", &list))
	c := &campaign{t: t, ID: list.Campaigns[0].ID, Token: ownerToken, acknowledged: map[string]receipt{}}
	c.wantRefused(s, "storage_full")
	c.wantWhole(s)

	check(t, os.Remove(ballast))
	c.send(s, "refused")
	eventually(t, "other commands can find the server", func() bool {
		_, err := os.Stat(filepath.Join(filepath.Dir(ballast), "address"))
		return err == nil
	})
	c.wantSound(s)
}

var natsFoundItFull = regexp.MustCompile(`no space left on device.* from=nats`)

// The disk fills between the check for room and the write, which leaves NATS refusing all writes until it is restarted.
func TestSuddenlyFullDisk(t *testing.T) {
	s, ballast := startOnSmallDisk(t, "")
	var campaigns []*campaign
	for range 16 {
		campaigns = append(campaigns, s.newCampaign())
	}
	file := must(os.Create(ballast))
	defer file.Close()
	// The server is paused while the disk fills, so whatever writes it has checked by then are caught.
	for try := 0; !natsFoundItFull.MatchString(s.Output()); try++ {
		if try == 300 {
			t.Fatal("no write was caught between the check and the disk")
		}
		stop := load(t, len(campaigns), func(worker, turn int) {
			campaigns[worker].send(s, fmt.Sprint(try, " ", turn, strings.Repeat(".", 150)))
		})
		before := campaigns[0].count()
		eventually(t, "play goes on", func() bool { return campaigns[0].count() > before })
		check(t, s.Signal(syscall.SIGSTOP))
		_, _ = file.WriteAt(make([]byte, 24<<20), 0) // It stops when the disk is full.
		check(t, s.Signal(syscall.SIGCONT))
		time.Sleep(200 * time.Millisecond)
		check(t, file.Truncate(0))
		stop()
	}
	campaigns[0].send(s, "after")
	campaigns[0].wantSound(s)
	for _, c := range campaigns {
		c.wantWhole(s)
	}
}
