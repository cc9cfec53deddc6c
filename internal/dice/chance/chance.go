// Package chance supplies the engine with ids, salts and commitments.
package chance

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"io"
	mathrand "math/rand/v2"
	"time"

	"github.com/oklog/ulid/v2"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/draw"
)

// A Source is an engine.Chance.
type Source struct {
	dice   draw.Key
	key    string
	random io.Reader
	now    func() time.Time
}

// New returns the source of a server with this dice key and verifier key. It is safe for concurrent use.
func New(dice draw.Key, verifierKey string) *Source {
	return &Source{dice: dice, key: verifierKey, random: rand.Reader, now: time.Now}
}

// Seeded returns a source that gives the same values for the same seed, to one goroutine at a time.
// It is for tests and simulations: anyone who knows the seed knows its dice.
func Seeded(seed uint64, verifierKey string) *Source {
	var bytes [32]byte
	binary.BigEndian.PutUint64(bytes[:], seed)
	return &Source{dice: bytes, key: verifierKey, random: mathrand.NewChaCha8(bytes), now: func() time.Time { return time.Unix(1_700_000_000, 0) }}
}

func (s *Source) bytes() []byte {
	random := make([]byte, 16)
	_, _ = s.random.Read(random) // Neither reader can fail.
	return random
}

// ID returns a fresh ULID.
func (s *Source) ID() string { return ulid.MustNew(ulid.Timestamp(s.now()), s.random).String() }

// Event returns a fresh id and salt.
func (s *Source) Event(int) (id, salt string) {
	return s.ID(), base64.RawURLEncoding.EncodeToString(s.bytes())
}

// Commit returns a commitment to a fresh secret. The salt is random, since a counter would repeat after a restore.
func (s *Source) Commit(number uint64) events.Commitment {
	commitment := events.Commitment{Number: number, Salt: hex.EncodeToString(s.bytes())}
	commitment.Hash = draw.Hash(s.dice.Secret(commitment))
	return commitment
}

// Secret returns the secret behind a commitment that this dice key made.
func (s *Source) Secret(commitment events.Commitment) string { return s.dice.Secret(commitment) }

// Identity returns a fresh origin, and the verifier key.
func (s *Source) Identity() (origin, key string) { return s.ID(), s.key }
