package imports

import (
	"fmt"
	"strings"
	"testing"
)

func TestLikelyMerges(t *testing.T) {
	const gm = "gm:Imp gm:Hag gm:Roc gm:Hydra "
	for name, test := range map[string]struct{ messages, want string }{
		"a surname":          {gm + "a:Gustav a:Gustav a:Gustav_Fenwarden", "Gustav Fenwarden=Gustav!"},
		"a slip and surname": {gm + "a:Zoora a:Zoora a:Zora a:Zoora_Longmere gm:Zoora_Longmere", "Zoora Longmere=Zoora! Zora=Zoora!"},
		"a GM by name":       {"gm:Gamemaster a:Перкеле a:Перкеле_Сияющий", "Перкеле Сияющий=Перкеле!"},
		"a GM's monsters":    {gm + "gm:Goblin gm:Goblin_Boss gm:Wolf gm:Dire_Wolf a:Ilse", "Goblin Boss=Goblin?"},
		"a kind of monster":  {gm + "gm:Goblin gm:Goblin_Boss gm:Goblin_Archer", ""},
		"no GM to be found":  {"gm:Goblin gm:Goblin_Boss a:Ilse", "Goblin Boss=Goblin?"},
		"a druid's wolves":   {gm + "a:Wolf a:Dire_Wolf", "Wolf=Dire Wolf?"},
		"a player's summons": {gm + "a:Ilse a:Ilse a:Ilse a:Ilse a:Goblin a:Goblin_Boss a:Ilse_-_Hound", "Goblin Boss=Goblin? Ilse - Hound=Ilse?"},
		"two players":        {gm + "a:Marta b:Marte", ""},
		"short or rhyming":   {gm + "a:Tim a:Tom a:Wight a:Night", ""},
		"tokens and a copy":  {gm + "gm:Ghoul_1 gm:Ghoul_(2) a:Hale gm:Hale_(Copy)", "Ghoul 1=Ghoul (2)? Hale (Copy)=Hale?"},
		"no accounts":        {":Gustav :Gustav_Fenwarden :7 :(x)", "Gustav Fenwarden=Gustav?"},
		"a GM and namesake":  {gm + "gm:Sam_(GM) gm:Sam", ""},
	} {
		log := ""
		for i, message := range strings.Fields(test.messages) {
			account, speaker, _ := strings.Cut(strings.ReplaceAll(message, "_", " "), ":")
			log += fmt.Sprintf(`{"_id":"%d","timestamp":1714759200000,"user":%q,"speaker":{"alias":%q},"content":"We go on."}`+"\n", i, account, speaker)
		}
		report := mustImport(t, newDraft(), log, "")
		var got []string
		for _, merge := range report.Merges {
			got = append(got, merge.Name+"="+merge.Into+map[bool]string{true: "!", false: "?"}[merge.Sure])
			if !strings.Contains(report.Text, merge.Name+"="+merge.Into) {
				t.Errorf("%s: %v is not in:\n%s", name, merge, report.Text)
			}
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
