package roll20

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"

	"github.com/skald-journal/skald/internal/text/textfile"
	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// ReadData reads msgdata that has already been decoded to JSON.
func ReadData(text io.Reader) (*chatlog.Log, error) {
	data := newEmbedded()
	if err := data.readPages(text); err != nil {
		return nil, explainJSON(err)
	}
	return data.finish(), nil
}

// embedded reads msgdata: an array of pages, each of which maps ids to messages.
type embedded struct {
	senders
	seen map[string]bool
}

func newEmbedded() *embedded {
	return &embedded{senders: newSenders(&chatlog.Log{Format: FormatData}), seen: map[string]bool{}}
}

func (e *embedded) finish() *chatlog.Log {
	e.settle()
	e.log.SortByTime()
	return e.log
}

// readBase64 reads a JavaScript string up to its closing quote.
func (e *embedded) readBase64(text *bufio.Reader, quote byte) error {
	literal := &stringLiteral{text: text, quote: quote}
	err := e.readPages(textfile.NewReader(base64.NewDecoder(base64.RawStdEncoding, literal)))
	if _, rest := io.Copy(io.Discard, literal); errors.Is(rest, io.ErrUnexpectedEOF) {
		return chatlog.CutShort("inside the page's embedded messages (msgdata)")
	} else if rest != nil {
		return rest
	}
	return explainJSON(err)
}

var errShape = errors.New("it is not a list of pages of messages")

func explainJSON(err error) error {
	var syntax *json.SyntaxError
	var corrupt base64.CorruptInputError
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return chatlog.CutShort("inside Roll20's list of messages (msgdata)")
	case errors.As(err, &syntax), errors.As(err, &corrupt), errors.Is(err, errShape):
		return chatlog.Refuse(chatlog.Damaged, "Roll20's list of messages (msgdata) is damaged: %v; save the page again", err)
	}
	return err
}

func (e *embedded) readPages(text io.Reader) error {
	decoder := json.NewDecoder(text)
	opening, err := decoder.Token()
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err != nil:
		return err
	case opening == json.Delim('{'):
		return e.readMessages(decoder)
	case opening != json.Delim('['):
		return errShape
	}
	for decoder.More() {
		page, err := decoder.Token()
		if page == json.Delim('{') {
			err = e.readMessages(decoder)
		} else if page != nil {
			err = errShape
		}
		if err != nil {
			return err
		}
	}
	_, err = decoder.Token()
	return err
}

// readMessages reads the rest of a page, after its opening brace.
func (e *embedded) readMessages(decoder *json.Decoder) error {
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		id, _ := key.(string)
		var stored storedMessage
		var mistyped *json.UnmarshalTypeError
		switch err := decoder.Decode(&stored); {
		case errors.As(err, &mistyped) && mistyped.Field == "":
			e.log.Skip("entries that are not messages", id)
			continue
		case errors.As(err, &mistyped):
			e.log.Skip("fields of an unexpected type; the rest of the message is kept", id+" "+mistyped.Field)
		case err != nil:
			return err
		}
		if e.seen[id] {
			e.log.Skip(repeated, id)
			continue
		}
		e.seen[id] = true
		if err := stored.addTo(&e.senders, id); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}

// A stringLiteral yields base64 digits up to a closing quote. It leaves out
// padding, and the backslash that some encoders put before a slash.
type stringLiteral struct {
	text   *bufio.Reader
	quote  byte
	closed bool
}

func (s *stringLiteral) Read(into []byte) (int, error) {
	written := 0
	for written == 0 && len(into) > 0 {
		if s.closed {
			return 0, io.EOF
		}
		ahead, err := s.text.Peek(min(len(into), s.text.Size()))
		if len(ahead) == 0 {
			if errors.Is(err, io.EOF) {
				err = io.ErrUnexpectedEOF
			}
			return 0, err
		}
		ahead, _, s.closed = bytes.Cut(ahead, []byte{s.quote})
		for _, b := range ahead {
			if b != '=' && b != '\\' && b != ' ' {
				into[written] = b
				written++
			}
		}
		_, _ = s.text.Discard(len(ahead))
	}
	return written, nil
}
