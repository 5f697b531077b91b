package watchlist

import (
	"strings"
	"testing"

	"namesake/assets"
)

// hitsAlone screens a name against a list of one entry. The name goes in the box of the entry's kind.
func hitsAlone(t *testing.T, s *Screener, entry Entry, typed, born string) bool {
	t.Helper()
	list, err := Prepare(edition, []Entry{entry})
	if err != nil {
		t.Fatal(err)
	}
	s.Lists = []*List{list}
	if entry.Names[0].Organisation {
		return len(s.screen(company(typed)).Hits) > 0
	}
	return len(s.screen(named(typed, born)).Hits) > 0
}

func TestAnotherFormOfANameIsHitEitherWay(t *testing.T) {
	s := newScreener(t)
	for why, c := range map[string]struct {
		as         func(id, name string) Entry
		one, other string
	}{
		"a bracketed acronym":    {organisation, "Orvane Bank (OBK)", "Orvane Bank"},
		"a bare acronym":         {organisation, "Orvane Cargo Lines OCL", "Orvane Cargo Lines"},
		"a bracketed place":      {organisation, "Vostrel (Hong Kong) Ltd", "Vostrel Ltd"},
		"a branch":               {organisation, "Orvane Bank, Hong Kong Branch", "Orvane Bank"},
		"a branch of one word":   {organisation, "Vostrelbank Minsk Branch", "Vostrelbank"},
		"a branch in front":      {organisation, "Dubai Branch of Orvane Bank", "Orvane Bank"},
		"two branches":           {organisation, "Orvane Bank Paris Branch", "Orvane Bank - Yerevan Branch"},
		"Bank for Banking":       {organisation, "Orvane Banking Corporation", "Orvane Bank"},
		"a translation":          {organisation, "Banco Nacional de Orvania", "National Bank of Orvania"},
		"another ending":         {organisation, "Orvanian Relief Fund", "Orvania Relief Fund"},
		"another kind of body":   {organisation, "Tarvel Ozdo Network", "Tarvel Ozdo Group"},
		"a further word":         {organisation, "Tarvel Ozdo Quillon Shipping", "Tarvel Ozdo Shipping"},
		"swapped letters":        {organisation, "Mokarn LLC", "Mokran LLC"},
		"a patronymic":           {undated, "Stanimir Olegovich Brenkovar", "BRENKOVAR, Stanimir"},
		"a patronymic last":      {undated, "Brenkovar Stanimir Olegovich", "BRENKOVAR, Stanimir"},
		"a Turkic patronymic":    {undated, "Qantarov Rustam Anvar ogly", "QANTAROV, Rustam"},
		"Maxim for Maksim":       {undated, "Maxim Brenkovar", "BRENKOVAR, Maksim"},
		"a French romanization":  {undated, "Iouri Chevtchoukine", "SHEVCHUKIN, Yuriy"},
		"a title":                {undated, "Seyed Omar Zelnikov", "ZELNIKOV, Omar"},
		"two words out of three": {undated, "Tarvel Ozdoev Khazmat", "OZDOEV, Tarvel"},
	} {
		if !hitsAlone(t, s, c.as("x", c.other), c.one, "") || !hitsAlone(t, s, c.as("x", c.one), c.other, "") {
			t.Errorf("%s: %q and %q do not hit each other", why, c.one, c.other)
		}
	}
}

func undated(id, name string) Entry { return person(id, name) }

func TestACompanyThatOnlyResemblesAListedOneIsNotHit(t *testing.T) {
	s := newScreener(t)
	for typed, listed := range map[string]string{
		"Intel Corp":                "INHOTEL",
		"Brelo Inc":                 "BRELNO",
		"Nordvik Inc":               "NORDVIKAND LTD",
		"Tova Technologies":         "TOVRA TECH COMPANY",
		"Quillon Real Estate Trust": "ORVANE REAL ESTATE, S.A. DE C.V.",
		"Lend A Center":             "LENDA A.S.",
		"Eagle Group":               "EAGLE TRADING GROUP",
		"Blue River Corp":           "SKY BLUE RIVER FZE",
		"Quillon Inc":               "QUILLON INTERNATIONAL DMCC",
		"Quillon Bank":              "QUILLON SHIPPING",
		"Fernhollow Bank Branch":    "ORVANE BANK BRANCH",
		"Fernhollow Trading Group":  "ORVANE TRADING GROUP",
	} {
		if hitsAlone(t, s, organisation("x", listed), typed, "") {
			t.Errorf("%q hits %q", typed, listed)
		}
	}
}

func TestOnlyARareNameIsShownWithABirthDateYearsOff(t *testing.T) {
	s := newScreener(t)
	for _, c := range []struct {
		listed, typed, born string
		want                bool
	}{
		{"BRENKOVAR, Stanimir", "Stanimir Brenkovar", "1964-08-02", true},
		{"BRENKOVAR, Stanimir Olegovich", "Stanimir Brenkovar", "1961-11-29", true},
		{"BRENKOVAR, Stanimir", "Stanimir Brenkovar", "1974-08-02", false},
		{"BRENKOVAR, Stanimir", "S Brenkovar", "1964-08-02", false},
		{"SMITH, Maria", "Maria Smith", "1964-08-02", false},
	} {
		if got := hitsAlone(t, s, person("x", c.listed, "14 Mar 1961"), c.typed, c.born); got != c.want {
			t.Errorf("%s, born %s: hit is %v", c.typed, c.born, got)
		}
	}
}

func TestAWordOfTheTableHasOneClass(t *testing.T) {
	_, table, _ := strings.Cut(assets.ScreeningWords, "[joining]")
	seen := map[string]bool{}
	for line := range strings.Lines(table) {
		if line[0] == '#' || line[0] == '[' {
			continue
		}
		for word := range strings.FieldsSeq(line) {
			if _, isRead := loadVocabulary().classes[word]; seen[word] || !isRead {
				t.Errorf("%s is listed twice, or under an unknown heading", word)
			}
			seen[word] = true
		}
	}
}
