package host

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/projector"
	"github.com/skald-journal/skald/projections"
)

// IssueToken returns a new token for a seat, good until the seat is revoked or reissued. Only its hash is stored.
func (h *Host) IssueToken(ctx context.Context, id string, seat projections.Seat) (token string, err error) {
	if _, err := h.find(ctx, id); err != nil {
		return "", err
	}
	token = rand.Text()
	err = h.writing(func(r *projector.Projector) error {
		if err := h.checkRoom(r, 0); err != nil {
			return err
		}
		return r.AddToken(ctx, projector.Token{Hash: hashToken(token), Campaign: id, Seat: seat.ID, Issue: seat.Issue})
	})
	if err != nil {
		return "", err
	}
	return token, nil
}

// Authenticate returns the campaign and the seat that a token is for.
func (h *Host) Authenticate(ctx context.Context, token string) (id string, seat projections.Seat, err error) {
	r, err := h.synced(ctx)
	if err != nil {
		return "", seat, err
	}
	held, err := r.Token(hashToken(token))
	if err != nil {
		return "", seat, err
	}
	if held.Campaign == "" {
		return "", seat, problem.Unauthorized.New("unknown_token", "This server does not know that token. Ask the GM for a new invitation.")
	}
	c, err := h.load(r, held.Campaign)
	if err != nil {
		return "", seat, err
	}
	seat, found := c.Head().State.FindSeat(held.Seat)
	if !found || seat.Revoked || seat.Issue != held.Issue {
		return "", projections.Seat{}, problem.Unauthorized.New("token_revoked", "That token has been revoked or replaced. Ask the GM for a new invitation.")
	}
	return held.Campaign, seat, nil
}

func hashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
