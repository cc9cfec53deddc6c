package folder

import (
	"os"
	"testing"
)

func TestScratchHoldsNoKeyAndClearsUpAfterTheKilled(t *testing.T) {
	original, temporary := Folder{Dir: t.TempDir()}, Folder{Dir: t.TempDir()}
	t.Setenv("TMPDIR", temporary.Dir)
	for _, name := range []string{KeyFile, ownerTokenFile, HeadsFile} {
		if err := os.WriteFile(original.Path(name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const killed = scratchPrefix + "killed"
	if lock, err := (Folder{Dir: temporary.Path(killed)}).Lock(); err != nil || lock.Close() != nil {
		t.Fatal(err)
	}
	var copies []Folder
	for range 2 {
		copied, remove, err := original.Scratch()
		if err != nil {
			t.Fatal(err)
		}
		defer remove()
		copies = append(copies, copied)
	}
	for _, copied := range copies {
		if held, _ := os.ReadDir(copied.Dir); len(held) != 1 || !copied.Has(HeadsFile) {
			t.Errorf("a copy that is in use holds %v", held)
		}
	}
	if temporary.Has(killed) {
		t.Error("an abandoned copy is still there")
	}
}
