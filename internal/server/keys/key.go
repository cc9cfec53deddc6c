// Package keys has the server's one secret, and sees that a stream is only ever served under one.
package keys

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/projections"
)

// A Key is the secret from which the dice key and the signing key derive.
type Key [32]byte

// Parse reads 64 hex digits.
func Parse(text string) (key Key, ok bool) {
	raw, err := hex.DecodeString(strings.TrimSpace(text))
	if err != nil || len(raw) != len(key) {
		return key, false
	}
	return Key(raw), true
}

func (k Key) String() string { return hex.EncodeToString(k[:]) }

func (k Key) derive(purpose string) [32]byte {
	mac := hmac.New(sha256.New, k[:])
	mac.Write([]byte(purpose))
	return [32]byte(mac.Sum(nil))
}

// A Ring is a key and what derives from it.
type Ring struct {
	Key    Key
	Signer *merkle.Signer
	Chance *chance.Source
}

// Ring derives the rest from the key.
func (k Key) Ring() Ring {
	signer := merkle.NewSigner(k.derive("skald-signing-v1"))
	return Ring{Key: k, Signer: signer, Chance: chance.New(k.derive("skald-dice-v1"), signer.Key())}
}

// Sign returns the head's signed checkpoint. The head must be one that is stored.
func (r Ring) Sign(head projections.Head) string { return r.Signer.Sign(head.Checkpoint()) }
