package names

import "testing"

func TestSame(t *testing.T) {
	for _, pair := range [][2]string{{"Ochir", "OCHIR"}, {"Zoë", "zoe\u0308"}, {"Straße", "STRASSE"}, {"O'Rell", "o’rell"}, {"İlse", "ilse"}, {"Old  Marl ", "old marl"}, {"ΟΔΟΣ", "οδος"}} {
		if !Same(pair[0], pair[1]) {
			t.Errorf("%q and %q are taken for different names", pair[0], pair[1])
		}
	}
	if Same("Zoë", "Zoe") {
		t.Error("an accent makes no difference")
	}
}

func TestUnseenCharactersMakeNoDifference(t *testing.T) {
	for typed, want := range map[string]string{
		"Och\u200bir": "Ochir", "Och\u00adir": "Ochir", "\ufeffOchir\u200e": "Ochir", "\u202eOchir": "Ochir",
		"Old \u2060 Marl": "Old Marl", "Old\u2800Marl": "Old Marl", "Zoe\u200b\u0308": "Zoë",
		"\u200b": "", "\u3164": "", "\u2800": "", " \u200d\ufe0f": "",
		// These are part of the spelling.
		"علی\u200cرضا": "علی\u200cرضا", "👩\u200d🚀": "👩\u200d🚀", "☠\ufe0f": "☠\ufe0f",
	} {
		if got := Clean(typed); got != want || !Same(typed, want) {
			t.Errorf("Clean(%+q) = %+q, want %+q, and the same name", typed, got, want)
		}
	}
	if !Same("علی\u200cرضا", "علیرضا") || !Same("☠\ufe0f", "☠") {
		t.Error("a name must be typed with its joiners and selectors")
	}
}

func TestLooksProper(t *testing.T) {
	for name, want := range map[string]bool{"Chuul": true, "the Pale Eel": true, "李白": true, "the priest": false, "ape-men": false, "5 wolves": false} {
		if LooksProper(name) != want {
			t.Errorf("LooksProper(%q) is not %v", name, want)
		}
	}
}

func TestNearest(t *testing.T) {
	known := []string{"Hesk the Unransomed", "Odo", "Imre"}
	for typed, want := range map[string]string{"hesk": "Hesk the Unransomed", "Irme": "Imre", "Tollmaster": ""} {
		if got := Nearest(typed, known); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", typed, got, want)
		}
	}
}
