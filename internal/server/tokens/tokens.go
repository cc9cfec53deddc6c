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
	if seat, err = (Bearer{Seat: held.Seat, Issue: held.Issue}).seatIn(c.Head().State); err != nil {
		return nil, seat, err
	}
	return c, seat, nil
}

// A Bearer is whoever acts in a seat.
type Bearer struct {
	Seat string
	// Issue is the id of the event that allowed the bearer's token. The owner and the server need none.
	Issue string
}

// Check refuses a bearer whose token no longer works. A write asks it of the state that it is
// decided from, since a seat may be revoked while a request is arriving or waiting for its turn.
func (b Bearer) Check(state *projections.State) (err error) {
	if b.Issue != "" {
		_, err = b.seatIn(state)
	}
	return err
}

func (b Bearer) seatIn(state *projections.State) (projections.Seat, error) {
	seat, found := state.FindSeat(b.Seat)
	if !found || seat.Revoked || seat.Issue != b.Issue {
		return projections.Seat{}, problem.Unauthorized.New("token_revoked", "That token has been revoked or replaced. Ask the GM for a new invitation.")
	}
	return seat, nil
}

func hashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
