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
