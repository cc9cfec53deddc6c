package host

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/skald-journal/skald/internal/dice/chance"
	"github.com/skald-journal/skald/internal/durable"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/internal/server/stream"
)

// ErrWrongKey means that the journal belongs to another server key.
var ErrWrongKey = errors.New("wrong server key")

// A serverKey is the one secret from which the dice key and the signing key derive.
type serverKey [32]byte

func parseKey(text string) (key serverKey, ok bool) {
	raw, err := hex.DecodeString(strings.TrimSpace(text))
	if err != nil || len(raw) != len(key) {
		return key, false
	}
	return serverKey(raw), true
}

func (k serverKey) String() string { return hex.EncodeToString(k[:]) }

func (k serverKey) derive(purpose string) [32]byte {
	mac := hmac.New(sha256.New, k[:])
	mac.Write([]byte(purpose))
	return [32]byte(mac.Sum(nil))
}

func (k serverKey) signer() *merkle.Signer { return merkle.NewSigner(k.derive("skald-signing-v1")) }

// findKey returns the key that was given or kept, or else a fresh one.
func (h *Host) findKey() (key serverKey, isFresh bool, err error) {
	if h.config.Key != "" {
		key, ok := parseKey(h.config.Key)
		if !ok {
			return key, false, errors.New("the server key (SKALD_KEY) must be 64 hex digits")
		}
		return key, false, nil
	}
	text, err := os.ReadFile(h.path(keyFile))
	if errors.Is(err, fs.ErrNotExist) {
		if key, inherits := parseKey(h.config.inherit); inherits {
			return key, true, nil
		}
		_, _ = rand.Read(key[:]) // It never fails.
		return key, true, nil
	}
	key, ok := parseKey(string(text))
	if err == nil && !ok {
		err = fmt.Errorf("%s must hold 64 hex digits: it is damaged. Move it away, and skald restore puts it back from any backup", h.path(keyFile))
	}
	return key, false, err
}

// claim settles the server's key. The first to open a journal leaves its verifier key there, and all others must match it.
func (h *Host) claim(ctx context.Context) error {
	key, isFresh, err := h.findKey()
	if err != nil {
		return err
	}
	h.key, h.signer = key, key.signer()
	h.chance = chance.New(key.derive("skald-dice-v1"), h.signer.Key())
	if h.heads, err = projector.ReadHeads(h.path(headsFile), h.signer); err != nil {
		return err
	}
	for tries, after := 1, uint64(0); ; tries++ {
		err = h.claimOnce(ctx, isFresh, after)
		if moved := stream.Moved(err); moved != nil {
			// Either another instance has just claimed it, or the claim is there but damaged.
			after = moved.Last
		}
		if err == nil || errors.Is(err, ErrWrongKey) || tries == 20 || ctx.Err() != nil {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func (h *Host) claimOnce(ctx context.Context, isFresh bool, after uint64) error {
	owner, err := h.stream.Last(ctx, stream.Key, "")
	isUnclaimed := errors.Is(err, stream.ErrMissing)
	switch {
	case err != nil && !isUnclaimed:
		return fmt.Errorf("asking NATS for the journal's key: %w", err)
	case string(owner.Body) == h.signer.Key() && isFresh:
		return h.keepKey()
	case string(owner.Body) == h.signer.Key():
		return nil
	case isUnclaimed && !h.heads.Foreign():
	case isFresh:
		return fmt.Errorf("%w: the journal already has one, and %s is missing. Give it as SKALD_KEY, or let skald restore put it back from any backup", ErrWrongKey, h.path(keyFile))
	case isUnclaimed:
		return fmt.Errorf("%w: it did not sign the checkpoints in %s", ErrWrongKey, h.path(headsFile))
	default:
		return fmt.Errorf("%w: the journal's has the fingerprint %s, and this one has %s. Check SKALD_KEY",
			ErrWrongKey, merkle.Fingerprint(string(owner.Body)), merkle.Fingerprint(h.signer.Key()))
	}
	if isFresh {
		if err := h.keepKey(); err != nil {
			return err
		}
	}
	_, err = h.stream.Append(ctx, stream.Message{Kind: stream.Key, Body: []byte(h.signer.Key())}, after)
	return err
}

func (h *Host) keepKey() error { return durable.Replace(h.path(keyFile), []byte(h.key.String()+"\n")) }
