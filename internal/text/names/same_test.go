package names

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/testkit/allocated"
)

// awkwardName is short, so that many pairs are the same.
func awkwardName(random *rand.Rand) (name string) {
	pieces := []string{"k", "K", "\u212a", "s", "ß", "i", "İ", "\u0307", " ", " ", "\u00a0", "\u200b", "1", "2", "0", "+", "１", "②", "'", "’", "@", "`", "\t", "\xff"}
	for range random.IntN(4) {
		name += pieces[random.IntN(len(pieces))]
	}
	return name
}

func TestSameAndNumberingAgreeWithFold(t *testing.T) {
	random, same, numbered := rand.New(rand.NewPCG(1, 2)), 0, 0
	for range 20_000 {
		a, b := awkwardName(random), awkwardName(random)
		if Same(a, b) != (Fold(a) == Fold(b)) {
			t.Fatalf("Same(%+q, %+q) is %v", a, b, Same(a, b))
		} else if Same(a, b) && a != b {
			same++
		}
		name := "K" + a + b
		number := Numbering("k")(name)
		if number > 0 && Fold(name) != fmt.Sprint("k ", number) || number == 0 && slices.Contains([]string{"k 1", "k 2", "k 10", "k 12", "k 21"}, Fold(name)) {
			t.Fatalf("%+q has the number %d", name, number)
		}
		numbered += min(number, 1)
	}
	if same < 100 || numbered < 100 {
		t.Errorf("only %d pairs were the same, and %d names numbered", same, numbered)
	}
}

// swelling folds to 18 characters for each of its own.
func swelling(length int) string { return strings.Repeat("\ufdfa", length) }

func TestANameIsFoldedOnceHoweverManyItMeets(t *testing.T) {
	var cast []string
	for i := range 100 {
		cast = append(cast, fmt.Sprint(swelling(20), i))
	}
	typed := swelling(6000)
	once := allocated.Bytes(func() { Fold(typed) })
	allocated.AtMost(t, 3*once, "a long name among many", func() {
		if slices.ContainsFunc(cast, Like(typed)) || Nearest(typed, cast) != "" {
			t.Error("it was found")
		}
	})
	allocated.AtMost(t, once, "every name among all the others", func() {
		for i, name := range cast {
			if found := slices.IndexFunc(cast, Like(name)); found != i {
				t.Errorf("name %d was found at %d", i, found)
			}
		}
	})
}

func TestAGuessIsBounded(t *testing.T) {
	vast := slices.Repeat([]string{swelling(100)}, 10_000)
	allocated.AtMost(t, 8<<20, "a guess among vast names", func() { Nearest(swelling(11), vast) })
	var cast []string
	for i := range 10_000 {
		cast = append(cast, fmt.Sprint("skeleton archer ", i))
	}
	if got := Nearest("Ochr", append(cast, "Ochir")); got != "Ochir" {
		t.Errorf("in the largest cast, the guess is %q", got)
	}
}
