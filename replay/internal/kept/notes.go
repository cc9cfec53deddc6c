package kept

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"sort"
)

// pages are one span's notes as they are kept: by table, and then by key.
type pages map[string]map[string]json.RawMessage

type place struct{ table, key string }

type version struct {
	span  int
	value json.RawMessage
}

// A history has every value that each note was left with, in order.
type history map[place][]version

// add keeps present as the digest of the latest values.
func (h history) add(span int, written pages, present *digest) {
	for table, values := range written {
		for key, value := range values {
			at := place{table, key}
			if earlier := h[at]; len(earlier) > 0 {
				present.count(at, earlier[len(earlier)-1].value, -1)
			}
			present.count(at, value, 1)
			h[at] = append(h[at], version{span, value})
		}
	}
}

// A digest is a sum of notes' hashes. It depends on their values and not on how they came by them, so two viewers' can agree again.
type digest [4]int64

func (d *digest) count(at place, value json.RawMessage, times int64) {
	hash := sha256.Sum256(fmt.Appendf(nil, "%q %q %s", at.table, at.key, value))
	for i := range d {
		d[i] += times * int64(binary.BigEndian.Uint64(hash[8*i:]))
	}
}

// Notes are what one span tells the next. The zero Notes are those before the first.
type Notes struct {
	past  history
	spans int
	own   map[place]any
}

func (n *Notes) written() (_ pages, err error) {
	written := pages{}
	for at, value := range n.own {
		if written[at.table] == nil {
			written[at.table] = map[string]json.RawMessage{}
		}
		if written[at.table][at.key], err = json.Marshal(value); err != nil {
			return nil, err
		}
	}
	return written, nil
}

// A Table is one kind of note, whose values must survive JSON. One that holds a single value uses the key "".
type Table[T any] string

// Lookup returns the latest value with this key.
func (t Table[T]) Lookup(n *Notes, key string) (value T, found bool) {
	at := place{string(t), key}
	if own, isOwn := n.own[at]; isOwn {
		return own.(T), true
	}
	versions := n.past[at]
	i := sort.Search(len(versions), func(i int) bool { return versions[i].span >= n.spans })
	found = i > 0 && json.Unmarshal(versions[i-1].value, &value) == nil
	return value, found
}

// Get is Lookup, with the zero value for none.
func (t Table[T]) Get(n *Notes, key string) T {
	value, _ := t.Lookup(n, key)
	return value
}

// Set notes a value.
func (t Table[T]) Set(n *Notes, key string, value T) {
	if n.own == nil {
		n.own = map[place]any{}
	}
	n.own[place{string(t), key}] = value
}

// Open returns a pointer through which the value is changed from here on. What Get returns from such a table must not be changed.
func Open[T any](t Table[*T], n *Notes, key string) *T {
	value := t.Get(n, key)
	if value == nil {
		value = new(T)
	}
	t.Set(n, key, value)
	return value
}
