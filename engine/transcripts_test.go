package engine_test

import (
	"testing"

	"github.com/skald-journal/skald/internal/testkit/transcript"
)

func TestTranscripts(t *testing.T) { transcript.RunAll(t, "testdata/*.txt", nil) }
