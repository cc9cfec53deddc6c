package api

import (
	"slices"
	"strings"

	"golang.org/x/mod/sumdb/tlog"
	"rsc.io/qr"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay"
)

// pageRoutes are those that a page needs to play over a slow network.
func pageRoutes() []route {
	return []route{
		get(campaignPath+"/moves", seated, "What the seat may do now, each as a form.", (*call).listMoves),
		get(campaignPath+"/moment", seated, "The scene, sheets, map and moves together, all as of one seq.", (*call).showMoment),
		get(campaignPath+"/frontier", seated, "All that a reader needs to check the live feed from here on, without the events before.", (*call).showFrontier),
		post(prefix+"/qr", signedIn, "A QR code for some text, such as an invitation.", (*call).qrCode),
	}
}

type moveList struct {
	Moves []engine.Move `json:"moves"`
}

func (c *call) listMoves(query struct {
	Entry   uint64 `query:"entry" doc:"Give the corrections that concern the event with this seq."`
	Subject string `query:"subject" doc:"Give the rarer moves that concern the character, place or pole with this id."`
}) (moveList, error) {
	moves, err := c.moves(engine.Topic{Entry: query.Entry, Subject: query.Subject})
	return moveList{Moves: moves}, err
}

func (c *call) moves(topic engine.Topic) ([]engine.Move, error) {
	if c.Archive != nil {
		return []engine.Move{}, nil
	}
	moves, err := engine.Moves(c.stored, c.view.State, c.seat.ID, topic)
	if err != nil {
		return nil, err
	}
	return moves, c.nameUndos(moves)
}

// recentSheets is how many of the latest characters a moment has, besides those of the party and the scene.
const recentSheets = 30

type wholeMoment struct {
	Seq        uint64              `json:"seq"`
	Title      string              `json:"title"`
	Closed     bool                `json:"closed"`
	Scene      projections.Stage   `json:"scene"`
	Characters []projections.Sheet `json:"characters" doc:"The party, the scene's cast and the latest of the rest."`
	Omitted    int                 `json:"omitted" doc:"How many more /characters has."`
	Map        projections.Map     `json:"map"`
	Moves      []engine.Move       `json:"moves" doc:"Empty for a moment in the past."`
	Prep       *replay.Prep        `json:"prep,omitempty" doc:"For a GM, in the present: what waits, and the GM's side of this scene and these sheets."`
}

func (c *call) showMoment(query moment) (wholeMoment, error) {
	state, err := c.stateAt(query.At)
	if err != nil {
		return wholeMoment{}, err
	}
	answer := wholeMoment{
		Seq: state.Seq, Title: state.Title, Closed: state.Closed, Scene: c.view.Stage(state), Map: state.Map.Listed(),
		Characters: []projections.Sheet{}, Moves: []engine.Move{},
	}
	for i, character := range state.Characters {
		isParty := character.Status == "" && (character.InParty() || character.Side == events.SideAllies)
		if isParty || i >= len(state.Characters)-recentSheets || slices.Contains(answer.Scene.CastIDs, character.ID) {
			answer.Characters = append(answer.Characters, c.view.Sheet(state, character))
		} else {
			answer.Omitted++
		}
	}
	if query.At != nil {
		return answer, nil
	}
	if answer.Moves, err = c.moves(engine.Topic{}); err != nil {
		return answer, err
	}
	err = c.addPrep(&answer)
	return answer, err
}

type frontier struct {
	Size        uint64                  `json:"size"`
	Checkpoint  string                  `json:"checkpoint"`
	Key         string                  `json:"key"`
	Peaks       []tlog.Hash             `json:"peaks" doc:"The roots of the tree's perfect subtrees, largest first."`
	Proof       []tlog.Hash             `json:"proof" doc:"The RFC 6962 consistency proof from the size asked. Empty if that is not less than this."`
	Commitments []events.CommitmentMade `json:"commitments" doc:"Every seat's for its next open roll, and the caller's for its next secret one."`
	Acted       bool                    `json:"acted,omitempty" doc:"Set if no size was given, and the caller is a player who has acted in the last 20,000 events."`
	Restores    []uint64                `json:"restores,omitempty" doc:"If asked for, the seqs of the latest restores in the 20,000 events up to the size given, oldest first."`
}

// A frontier looks back so far and no further, so that its cost does not grow with the campaign.
const (
	frontierReach = 20_000
	mostRestores  = 10
)

func (c *call) showFrontier(query struct {
	From     uint64 `query:"from" doc:"The size of a checkpoint that the caller has kept."`
	Restores bool   `query:"restores" doc:"List the restores that may have lost the end of what that checkpoint signed."`
}) (answer frontier, err error) {
	state, tree := c.view.State, c.view.Tree
	answer = frontier{Size: tree.Size, Checkpoint: c.checkpoint(c.view), Key: state.Key, Peaks: tree.Peaks, Proof: []tlog.Hash{}}
	for _, seat := range state.Seats {
		for _, chain := range []events.Chain{events.OpenChain, events.SecretChain} {
			if made := seat.Commitment(chain); made.Hash != "" && (chain == events.OpenChain || seat.ID == c.seat.ID) {
				answer.Commitments = append(answer.Commitments, events.CommitmentMade{Seat: seat.ID, Chain: chain, Commitment: made})
			}
		}
	}
	if query.From > 0 && query.From < tree.Size {
		answer.Proof, err = replay.ProveConsistency(c.view, query.From, tree.Size)
	}
	if err == nil && query.From == 0 && c.seat.Role == events.Player {
		answer.Acted, err = c.hasActed()
	}
	if err == nil && query.From > 0 && query.Restores {
		answer.Restores, err = c.restoresUntil(min(query.From, tree.Size))
	}
	return answer, err
}

func lookingBackFrom(seq uint64) projections.Query {
	return projections.Query{After: seq - min(seq, frontierReach), Until: seq, Reverse: true}
}

func (c *call) hasActed() (bool, error) {
	query := lookingBackFrom(c.view.Tree.Size)
	query.Mentions = c.seat.ID
	for e, err := range c.view.Scan(query) {
		if err != nil || e.ID == c.seat.ID {
			return false, err
		}
		if e.Seat == c.seat.ID {
			return true, nil
		}
	}
	return false, nil
}

func (c *call) restoresUntil(seq uint64) (seqs []uint64, err error) {
	query := lookingBackFrom(seq)
	query.Types = []string{"campaign.arrived"}
	for e, err := range c.view.Scan(query) {
		if err != nil {
			return nil, err
		}
		if arrived, is := e.Data.(*events.CampaignArrived); is && arrived.How == events.Restored {
			if seqs = append(seqs, e.Seq); len(seqs) == mostRestores {
				break
			}
		}
	}
	slices.Reverse(seqs)
	return seqs, nil
}

type qrRequest struct {
	Text string `json:"text" max:"500"`
}

type qrCode struct {
	Rows []string `json:"rows" doc:"Each has a 1 for a dark square and a 0 for a light one. The margin is left out."`
}

func (c *call) qrCode(body qrRequest) (answer qrCode, err error) {
	code, err := qr.Encode(body.Text, qr.M)
	if err != nil {
		return answer, problem.Refuse("too_long", "That text does not fit in a QR code.")
	}
	for y := range code.Size {
		var row strings.Builder
		for x := range code.Size {
			row.WriteByte(map[bool]byte{true: '1', false: '0'}[code.Black(x, y)])
		}
		answer.Rows = append(answer.Rows, row.String())
	}
	return answer, nil
}
