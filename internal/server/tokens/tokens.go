// Package tokens gives seats their tokens, and knows them again. Only their hashes are stored.
package tokens

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/internal/server/storage"
	"github.com/skald-journal/skald/projections"
)

// An Issuer is safe for concurrent use.
type Issuer struct{ Storage *storage.Storage }

// Issue returns a new token for a seat, good until the seat is revoked or reissued.
func (i Issuer) Issue(ctx context.Context, id string, seat projections.Seat) (string, error) {
	if _, err := i.Storage.Held(id); err != nil {
		return "", err
	}
	token := rand.Text()
	if err := i.Storage.AddToken(ctx, projector.Token{Hash: hashToken(token), Campaign: id, Seat: seat.ID, Issue: seat.Issue}); err != nil {
		return "", err
	}
	return token, nil
}

// Authenticate returns the campaign and the seat that a token is for.
func (i Issuer) Authenticate(ctx context.Context, token string) (c *storage.Campaign, seat projections.Seat, err error) {
	p, err := i.Storage.Synced(ctx)
	if err != nil {
		return nil, seat, err
	}
	held, err := p.Token(hashToken(token))
	if err != nil {
		return nil, seat, err
	}
	if held.Campaign == "" {
		return nil, seat, problem.Unauthorized.New("unknown_token", "This server does not know that token. Ask the GM for a new invitation.")
	}
	c, err = i.Storage.Held(held.Campaign)
	if err != nil {
		return nil, seat, err
	}
	seat, found := c.Head().State.FindSeat(held.Seat)
	if !found || seat.Revoked || seat.Issue != held.Issue {
		return nil, projections.Seat{}, problem.Unauthorized.New("token_revoked", "That token has been revoked or replaced. Ask the GM for a new invitation.")
	}
	return c, seat, nil
}

func hashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
