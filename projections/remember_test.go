package projections

import (
	"fmt"
	"testing"
)

func TestWhatIsRememberedIsBounded(t *testing.T) {
	all := newRecollections()
	for n := range 100 {
		all.put(fmt.Sprint(n%50), &recollection{bytes: 1 << 20})
		all.get("0")
	}
	all.put("vast", &recollection{bytes: mostRemembered})
	held := 0
	for _, r := range all.bySlot.Values() {
		held += r.weight()
	}
	if held != all.weight || held > mostRemembered || all.get("0") == nil || all.get("49") == nil || all.get("1") != nil || all.get("vast") != nil {
		t.Errorf("it holds %d bytes, counts %d, and has %v", held, all.weight, all.bySlot.Keys())
	}
}
