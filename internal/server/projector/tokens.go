package projector

import (
	"context"
	"encoding/json"

	"github.com/skald-journal/skald/internal/server/stream"
	"github.com/skald-journal/skald/projections"
)

const tokenNotes = "token/"

// A Token is what is kept of a seat's token.
type Token struct {
	// Hash is the token's SHA-256, in hex.
	Hash     string `json:"hash"`
	Campaign string `json:"campaign"`
	Seat     string `json:"seat"`
	// Issue is the id of the event that allowed the token.
	Issue string `json:"issue"`
}

// AddToken stores a token.
func (p *Projector) AddToken(ctx context.Context, token Token) error {
	body, err := json.Marshal(token)
	if err != nil {
		return err
	}
	sequence, err := p.config.Stream.Add(ctx, stream.Message{Kind: stream.Token, Campaign: token.Campaign, Body: body})
	if err != nil {
		return writeProblem(err)
	}
	p.takeToken(body)
	p.wrote(sequence)
	return nil
}

func (p *Projector) takeToken(body []byte) {
	var token Token
	if json.Unmarshal(body, &token) == nil {
		p.store.SetNote(tokenNotes+token.Hash, body)
	}
}

// Token returns the token with this hash, or the zero Token.
func (p *Projector) Token(hash string) (token Token, err error) {
	if used, found := p.usedTokens.Load(hash); found {
		return used.(Token), nil
	}
	body, err := p.store.Note(tokenNotes + hash)
	if err == nil && body != nil {
		if err = json.Unmarshal(body, &token); err == nil {
			p.usedTokens.Store(hash, token)
		}
	}
	return token, err
}

// Tokens returns the tokens in a store, by hash. With an error, it returns those that it could read.
func Tokens(store *projections.Store) (map[string]Token, error) {
	notes, err := store.Notes(tokenNotes)
	tokens := map[string]Token{}
	for _, body := range notes {
		var token Token
		if json.Unmarshal(body, &token) == nil {
			tokens[token.Hash] = token
		}
	}
	return tokens, err
}
