package api

import (
	"encoding/json"
	"net/http"
	"reflect"
	"strconv"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/server/commands"
	"github.com/skald-journal/skald/internal/server/tokens"
)

const idempotencyHeader = "Idempotency-Key"

func commandRoutes() []route {
	return []route{
		answering(http.MethodPost, campaignPath+"/commands", seated, "Send a command.", (*call).command).takingCommand().idempotent(),
	}
}

// commandBody is the body of a route that hands it to the engine unread.
var commandBody = reflect.TypeFor[json.RawMessage]()

func (r route) takingCommand() route {
	r.body = commandBody
	return r
}

func (r route) idempotent() route {
	return r.withHeader(idempotencyHeader, "Makes it safe to send again: the command is applied once. Keys are per seat, and never expire.")
}

type receipt struct {
	Seq        uint64        `json:"seq" doc:"That of the last event."`
	Events     []servedEvent `json:"events"`
	Checkpoint string        `json:"checkpoint" doc:"A signed note. Keep it: no rewritten history can extend it."`
}

// encode is json.Marshal without its reading of each event's bytes again, which every command would wait for.
func (r receipt) encode() ([]byte, error) {
	text := append(strconv.AppendUint(append(make([]byte, 0, 2048), `{"seq":`...), r.Seq, 10), `,"events":[`...)
	for i, e := range r.Events {
		served, err := e.MarshalJSON()
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, served...)
	}
	checkpoint, err := json.Marshal(r.Checkpoint)
	return append(append(append(text, `],"checkpoint":`...), checkpoint...), '}'), err
}

func (c *call) bearer() tokens.Bearer {
	if c.owner {
		return tokens.Bearer{Seat: c.seat.ID}
	}
	return tokens.Bearer{Seat: c.seat.ID, Issue: c.seat.Issue}
}

func (c *call) execute(input []byte) (commands.Receipt, error) {
	if c.Archive != nil {
		return commands.Receipt{}, errArchive
	}
	c.queue.NotePlay()
	return c.parts.Commands.Execute(c.ctx(), c.stored, c.bearer(), input, c.Request().Header.Get(idempotencyHeader))
}

func (c *call) command(query storedQuery) (receipt, error) {
	input, err := c.readBody(engine.MaxInput)
	if err != nil {
		return receipt{}, err
	}
	stored, err := c.execute(input)
	if err != nil {
		return receipt{}, err
	}
	return c.receiptOf(stored, query), nil
}

func (c *call) receiptOf(stored commands.Receipt, query storedQuery) receipt {
	answer := receipt{Checkpoint: stored.Checkpoint}
	for _, e := range stored.Events {
		answer.Seq, answer.Events = e.Seq, append(answer.Events, query.serve(c.view.Filter(e)))
	}
	return answer
}
