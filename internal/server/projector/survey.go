package projector

import (
	"bytes"
	"context"
	"encoding/json"
	"strconv"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/server/stream"
	"github.com/skald-journal/skald/projections"
)

// A chain is one campaign as the stream alone has it.
type chain struct {
	// tree covers the events that are sound, from the first on.
	tree merkle.Tree
	// claimed is the greatest size that a message speaks of, and last the sequence of the last message.
	claimed, last uint64
	broken        bool
	// heldRoot is the root at heldSize, the size of the campaign in the projections, once tree has reached it.
	heldSize uint64
	heldRoot tlog.Hash
}

// take returns the events that m adds to the sound ones.
func (c *chain) take(m stream.Message) (lines [][]byte) {
	c.claimed, c.last = max(c.claimed, m.Size), m.Sequence
	lines, follows := linesAfter(c.tree.Size, m)
	tree, heldRoot := c.tree, c.heldRoot
	for _, line := range lines {
		if tree, _ = tree.Append(leafOf(line)); tree.Size == c.heldSize {
			heldRoot = tree.Root()
		}
	}
	if !follows || m.Size == tree.Size && m.Root != tree.Root() {
		c.broken = true
		return nil
	}
	if c.tree, c.heldRoot = tree, heldRoot; m.Mends {
		c.broken, c.claimed = false, tree.Size
	}
	return lines
}

func leafOf(line []byte) tlog.Hash {
	if bytes.Contains(line[:min(len(line), 48)], []byte(`"type":"`+events.TypeSealed+`"`)) {
		if e, err := events.Decode(line); err == nil {
			return e.Leaf()
		}
	}
	return tlog.RecordHash(line)
}

// A survey is one reading of the whole stream, beside what was held and signed just before it.
type survey struct {
	held   map[string]projections.Summary
	signed map[string]string
	chains map[string]*chain
	tokens map[string]bool
	// gaps are the runs of missing sequences that no repair has dealt with.
	gaps []events.Span
	// last is the last sequence read, repaired the last that a repair covers, and vouched the last that the heads cover.
	last, repaired, vouched uint64
}

// survey calls keep, if it is not nil, with each message of commands and the sound events that it adds.
func (p *Projector) survey(ctx context.Context, keep func(m stream.Message, sound [][]byte)) (*survey, error) {
	s := &survey{chains: map[string]*chain{}, tokens: map[string]bool{}}
	s.signed, s.vouched = p.config.Heads.all()
	s.held = p.store.Summaries()
	for id := range s.held {
		s.chain(id)
	}
	for id := range s.signed {
		s.chain(id)
	}
	if err := p.CatchUp(ctx); err != nil {
		return nil, err
	}
	until := p.Progress().Position
	err := p.config.Stream.Read(ctx, 0, until, func(m stream.Message) error {
		s.missed(m.Sequence - 1)
		switch s.last = m.Sequence; m.Kind {
		case stream.Commands:
			if sound := s.chain(m.Campaign).take(m); keep != nil {
				keep(m, sound)
			}
		case stream.Token:
			var token Token
			_ = json.Unmarshal(m.Body, &token) // A malformed token counts as a lost one.
			s.tokens[token.Hash] = true
		case stream.Repair:
			s.repaired, _ = strconv.ParseUint(string(m.Body), 10, 64)
		}
		return nil
	})
	s.missed(until)
	for len(s.gaps) > 0 && s.gaps[0].Last <= s.repaired {
		s.gaps = s.gaps[1:]
	}
	return s, err
}

func (s *survey) missed(until uint64) {
	if until > s.last {
		s.gaps, s.last = append(s.gaps, events.Span{First: s.last + 1, Last: until}), until
	}
}

// doubts reports whether a message that the projections skipped, and that nothing accounts for, may have been c's last.
func (s *survey) doubts(c *chain, skipped uint64) bool {
	return skipped > max(s.vouched, s.repaired, c.last)
}

func (s *survey) chain(id string) *chain {
	c := s.chains[id]
	if c == nil {
		c = &chain{heldSize: s.held[id].Tree.Size, heldRoot: merkle.Tree{}.Root()}
		s.chains[id] = c
	}
	return c
}

// lacks reports whether the stream should hold a token, and does not.
func (s *survey) lacks(token Token) bool {
	return !s.tokens[token.Hash] && s.chains[token.Campaign] != nil
}
