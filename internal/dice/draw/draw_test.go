package draw_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/dice/draw"
)

func TestPublishedVectors(t *testing.T) {
	text, err := os.ReadFile("../../../docs/vectors/draws.jsonl")
	if err != nil || len(text) == 0 {
		t.Fatal("no vectors:", err)
	}
	for line := range bytes.Lines(text) {
		var vector struct {
			Origin, Seat, Secret, Commitment string
			Chain                            events.Chain
			Number                           uint64
			Nonces                           []string
			Sides, Faces                     []int
		}
		if err := json.Unmarshal(line, &vector); err != nil {
			t.Fatal(err)
		}
		used := &events.Draw{Seat: vector.Seat, Chain: vector.Chain, Number: vector.Number, Secret: vector.Secret}
		for _, nonce := range vector.Nonces {
			used.Nonces = append(used.Nonces, events.Nonce{Value: nonce})
		}
		stream := draw.NewStream(vector.Origin, used)
		var faces []int
		for _, sides := range vector.Sides {
			faces = append(faces, stream.Face(sides))
		}
		if !slices.Equal(faces, vector.Faces) || draw.Hash(vector.Secret) != vector.Commitment {
			t.Errorf("got faces %v and commitment %s for %s", faces, draw.Hash(vector.Secret), line)
		}
	}
}

func TestASecretHasOneSpelling(t *testing.T) {
	secret := strings.Repeat("ab", 32)
	for _, other := range []string{"", strings.ToUpper(secret), secret + "00", secret[2:], secret[1:] + "g"} {
		if hash := draw.Hash(other); hash != "" {
			t.Errorf("%q opens the commitment %s", other, hash)
		}
	}
}

func TestCommitmentsOfOneNumberDiffer(t *testing.T) {
	key := draw.Key{1}
	first, again := chance.New(key, "").Commit(7), chance.New(key, "").Commit(7)
	if first.Hash == again.Hash {
		t.Error("a restored campaign would draw on the same secret twice")
	}
	if draw.Hash(key.Secret(first)) != first.Hash || draw.Hash(draw.Key{2}.Secret(first)) == first.Hash {
		t.Error("the key that made a commitment, and only that key, must open it")
	}
}
