package foundry

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// A store holds the latest version of each message, in the order first seen.
type store struct {
	log     *chatlog.Log
	entries []*entry
	byID    map[string]*entry
	unnamed chatlog.Fingerprints
}

// An entry keeps its own omissions, so that a superseded version's are not reported.
type entry struct {
	reading
	skipped []chatlog.Omission
	deleted bool
}

func newStore(format string) *store {
	return &store{log: &chatlog.Log{Format: format}, byID: map[string]*entry{}, unnamed: chatlog.Fingerprints{}}
}

// put applies one document, of which where gives the place in the file.
func (s *store) put(document object, where string) error {
	id := document.text("_id")
	earlier := s.byID[id]
	switch {
	case document.is("$$deleted"):
		if earlier != nil && !earlier.deleted {
			*earlier = entry{deleted: true}
			s.log.Skip("messages that were deleted in Foundry", id)
		}
		return nil
	case !document.isMessage():
		s.log.Skip("entries that are not chat messages", where)
		return nil
	case len(s.entries) >= chatlog.MaxMessages:
		return chatlog.TooMany()
	}
	if id == "" {
		id = s.unnamed.Next(chatlog.ShowTotal(document.number("timestamp")), document.text("content"))
		document["_id"] = id
	}
	var notes chatlog.Log
	latest := &entry{reading: convert(&notes, document)}
	latest.skipped = notes.Skipped
	// LevelDB keeps its messages in no useful order.
	if document["timestamp"] == nil && len(s.entries) > 0 && s.log.Format != FormatLevelDB {
		latest.At = cmp.Or(latest.At, s.entries[len(s.entries)-1].At)
	}
	if earlier == nil {
		s.entries, s.byID[id] = append(s.entries, latest), latest
		return nil
	}
	if !earlier.deleted {
		s.log.Skip("earlier versions of messages that were changed in Foundry", id)
	}
	*earlier = *latest
	return nil
}

func (s *store) finish() (*chatlog.Log, error) {
	s.entries = slices.DeleteFunc(s.entries, func(e *entry) bool { return e.deleted })
	nameEveryone(s.entries)
	markGMs(s.entries)
	markModules(s.entries)
	hideTongues(s.log, s.entries)
	for _, entry := range s.entries {
		for _, omission := range entry.skipped {
			for range omission.Count {
				s.log.Skip(omission.Reason, entry.ID)
			}
		}
		if err := s.log.Add(entry.Message); err != nil {
			return nil, err
		}
	}
	if len(s.log.Messages) == 0 {
		return nil, chatlog.Refuse(chatlog.Unknown, "the file holds no Foundry chat messages; a world keeps them in data/messages, data/messages.db or data/chat.db")
	}
	s.log.SortByTime()
	return s.log, nil
}

// ReadJSON reads chat.db or messages.db, which hold a document a line; an
// array of messages; or an object that has such an array as "messages".
func ReadJSON(text io.Reader) (*chatlog.Log, error) {
	reader := &jsonReader{store: newStore(FormatNeDB), decoder: json.NewDecoder(text)}
	var syntax *json.SyntaxError
	switch err := reader.read(); {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return nil, chatlog.CutShort("inside entry %d", reader.count+1)
	case errors.As(err, &syntax):
		return nil, chatlog.Refuse(chatlog.Damaged, "entry %d of the file is not valid JSON: %v; mend or remove that line", reader.count+1, err)
	case err != nil:
		return nil, err
	}
	return reader.finish()
}

type jsonReader struct {
	*store
	decoder *json.Decoder
	count   int
}

func (r *jsonReader) read() error {
	for {
		opening, err := r.decoder.Token()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
		case opening == json.Delim('['):
			err = r.readArray()
		case opening == json.Delim('{'):
			err = r.readObject()
		default:
			err = r.take(nil)
		}
		if err != nil {
			return err
		}
	}
}

func (r *jsonReader) take(document object) error {
	r.count++
	return r.put(document, "entry "+strconv.Itoa(r.count))
}

func (r *jsonReader) readArray() error {
	r.log.Format = FormatJSON
	for r.decoder.More() {
		var value any
		if err := r.decode(&value); err != nil {
			return err
		}
		if err := r.take(asObject(value)); err != nil {
			return err
		}
	}
	_, err := r.decoder.Token()
	return err
}

// readObject reads field by field, so that a wrapped list of messages is streamed too.
func (r *jsonReader) readObject() error {
	document, wrapper := object{}, false
	for r.decoder.More() {
		key, err := r.decoder.Token()
		if err != nil {
			return err
		}
		if name, _ := key.(string); name == "messages" && document["_id"] == nil {
			wrapper, err = true, r.readWrapped()
		} else {
			var value any
			err = r.decode(&value)
			document[name] = value
		}
		if err != nil {
			return err
		}
	}
	if _, err := r.decoder.Token(); err != nil || wrapper {
		return err
	}
	return r.take(document)
}

func (r *jsonReader) readWrapped() error {
	opening, err := r.decoder.Token()
	if err == nil && opening != json.Delim('[') {
		return chatlog.Refuse(chatlog.Unknown, "this JSON's \"messages\" is not a list of Foundry chat messages")
	}
	if err != nil {
		return err
	}
	return r.readArray()
}

// decode reads a value. A number too large for a float becomes null.
func (r *jsonReader) decode(value *any) error {
	var outOfRange *json.UnmarshalTypeError
	if err := r.decoder.Decode(value); !errors.As(err, &outOfRange) {
		return err
	}
	return nil
}
