package watchlist

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"namesake/matching/answer"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/rules"
)

func person(id, name string, born ...string) Entry {
	return Entry{
		ID: id, Names: []Name{{Text: name, Person: true}}, Programmes: []string{"TEST"},
		Born: ParseBirths(strings.Join(born, ";"), true),
	}
}

func organisation(id, name string) Entry {
	return Entry{ID: id, Names: []Name{{Text: name, Organisation: true}}}
}

func inventedEntries() []Entry {
	darvoshi := person("darvoshi", "AL-DARVOSHI, Muhammad Abd al-Rahman", "14 Mar 1961")
	darvoshi.Names = append(darvoshi.Names, Name{Text: "QANTARI, Yusuf"}, Name{Text: "ABU ZUHAYR", Weak: true})
	darvoshi.Numbers = []Number{{"Passport", "RL 0451877"}, {"SSN", "531-27-6408"}, {"Tax ID No.", "DAMU610314Q97"}}
	brenko := person("brenko", "BRENKOVAR, Stanimir Petrov")
	brenko.Names = append(brenko.Names, Name{Text: "VUKO", Weak: true})
	return []Entry{
		darvoshi, brenko,
		person("quiroz", "QUIROZAGA BELTRANO, Jose Luis", "1970", "circa 1985"),
		person("smith", "SMITH, Maria"),
		person("pak", "PAK, Song Chol", "01 Jan 1958"),
		person("mono", "TAVRENGO"),
		organisation("marrow", "MARROWGATE SHIPPING CO., LTD."),
		organisation("vostrel", "JOINT STOCK COMPANY VOSTREL"),
		organisation("unit", "BUREAU 39 TRADING"),
		organisation("mokran", "MOKRAN LLC"),
		organisation("inhotel", "INHOTEL"),
		organisation("hizb", "HIZBALLOR"),
		organisation("air", "BUTEMBRA AIRLINES (BAL) ; LAKESHORE FREIGHTWAYS (HONG KONG) LTD"),
		person("script", "Amir Khazmatov (original script: Тарвел Оздоев)"),
		person("vague", "ZELNIKOV, Omar", "14 Mar 1961", "after 1980"),
		{ID: "sons", Names: []Name{{Text: "SWAID AND SONS FOR EXCHANGE CO."}}},
		{ID: "numbered", Names: []Name{{Text: "Office 12"}}},
		{ID: "either", Names: []Name{{Text: "Orvane Avionika"}}},
		{ID: "prose", Numbers: []Number{{"Passport", "Diplomatic passport no. D 00771898 (expired); 8208 No. 555627"}}},
	}
}

var edition = answer.Watchlist{Name: "Test", Date: "2026-12-01"}

func newScreener(t testing.TB) *Screener {
	t.Helper()
	list, err := Prepare(edition, inventedEntries())
	if err != nil {
		t.Fatal(err)
	}
	set, err := rules.Builtin(rules.Default)
	if err != nil {
		t.Fatal(err)
	}
	return &Screener{Lists: []*List{list}, Limits: set.Watchlist, Names: names.Builtin()}
}

func (s *Screener) screen(written record.Identity) answer.Screening {
	return s.Screen(&written, new(normalise.Of(&written)))
}

func named(name, born string) record.Identity {
	return record.Identity{Names: []record.Name{{Full: name}}, BirthDate: born}
}

func company(name string) record.Identity { return record.Identity{Companies: []string{name}} }

func TestWhoIsHit(t *testing.T) {
	s := newScreener(t)
	for why, c := range map[string]struct {
		applicant record.Identity
		want      string
	}{
		"a name alone":                 {named("Muhammad Abd al-Rahman al-Darvoshi", ""), "darvoshi"},
		"any word order":               {named("Brenkovar Stanimir", ""), "brenko"},
		"another spelling":             {named("Mohamed Darvoshi", ""), "darvoshi"},
		"joined words":                 {named("Mohammed Abdelrahman Aldarvoshi", ""), "darvoshi"},
		"split words":                  {named("Stanimir Brenko Var", ""), "brenko"},
		"a given name run together":    {named("Songchol Pak", ""), "pak"},
		"a typo":                       {named("Stanimri Brenkovar", ""), "brenko"},
		"another script":               {named("Станимир Бренковар", ""), "brenko"},
		"an alias":                     {named("Youssef Qantari", ""), "darvoshi"},
		"a second surname not listed":  {named("Stanimir Brenkovar Holt", ""), "brenko"},
		"no second surname":            {named("Jose Quirozaga", ""), "quiroz"},
		"a middle name not listed":     {named("Maria Louise Smith", ""), "smith"},
		"an initial and a birth date":  {named("M Darvoshi", "1961-03-14"), "darvoshi"},
		"a whole name of one word":     {named("Tavrengo", ""), "mono"},
		"the listed birth date":        {named("Song Chol Pak", "1958-01-01"), "pak"},
		"a typo in the birth date":     {named("Mohamed Darvoshi", "1961-03-15"), "darvoshi"},
		"a year beside the listed one": {named("Jose Quirozaga", "1971-05-05"), "quiroz"},
		"near a rough year":            {named("Jose Quirozaga", "1988-05-05"), "quiroz"},
		"1 January means the year":     {named("Song Chol Pak", "1958-08-23"), "pak"},
		"no listed date to clear":      {named("Stanimir Brenkovar", "2001-01-05"), "brenko"},
		"an unreadable birth date":     {named("Mohamed Darvoshi", "1999-02-30"), "darvoshi"},
		"another legal form":           {company("Marrowgate Shipping LLC"), "marrow"},
		"no legal form":                {company("Vostrel"), "vostrel"},
		"a company's words reordered":  {company("Shipping Marrow Gate"), "marrow"},
		"a document alone":             {record.Identity{Documents: []string{"rl0451877"}}, "darvoshi"},
		"a document without series":    {record.Identity{Documents: []string{"451877"}}, "darvoshi"},
		"a foreign tax ID":             {record.Identity{TaxID: "DAMU-610314-Q97"}, "darvoshi"},
		"a tax ID under another name": {
			record.Identity{Names: []record.Name{{Full: "Ann Holt"}}, BirthDate: "1999-09-09", TaxID: "531276408"},
			"darvoshi",
		},

		"another birth date":      {named("Mohamed Darvoshi", "1984-07-22"), ""},
		"between two years":       {named("Jose Quirozaga", "1976-05-05"), ""},
		"one shared given name":   {named("Stanimir Holt", ""), ""},
		"one shared surname":      {named("Ann Brenkovar", ""), ""},
		"a surname alone":         {named("Brenkovar", ""), ""},
		"shared given names":      {named("Jose Luis Holt", ""), ""},
		"a word is used once":     {named("Stanimir Stanimir", ""), ""},
		"a weak alias alone":      {named("Abu Zuhayr", "1961-03-14"), ""},
		"a shared legal form":     {company("Fernhollow Co., Ltd."), ""},
		"a shared trade":          {company("Fernhollow Shipping Ltd"), ""},
		"another number":          {company("Bureau 38 Trading"), ""},
		"a company, not a person": {company("Maria Smith LLC"), ""},
		"a person, not a company": {named("Marowgate Shipping", "1970-05-06"), ""},
		"a part of a firm's name": {company("R R Quillon & Sons Co"), ""},
		"another numbered office": {company("Office 49"), ""},
		"a company's sound":       {named("Mike Ryan", ""), ""},
		"a few shared sounds":     {company("Intel Corp"), ""},
		"a remark in brackets":    {company("Hong Kong"), ""},
		"a common name in a text": {company("Maria Smith Memorial Fund of Greater Dayton"), ""},

		"many shared sounds":                {company("Hezbollor"), "hizb"},
		"a person in the company box":       {company("Mohamed Darvoshi"), "darvoshi"},
		"a misspelled company as a name":    {named("Marowgate Shipping", ""), "marrow"},
		"a company with a founding date":    {named("Marrowgate Shipping Co., Ltd.", "1970-05-06"), "marrow"},
		"a company's words with a date":     {named("Bureau 39 Trading", "1970-05-06"), "unit"},
		"an unmarked name as a company's":   {company("Orvane Avionica GmbH"), "either"},
		"an unmarked name as a person's":    {named("Orvane K Avionika", "1970-05-06"), "either"},
		"a company named for a rare person": {company("Yusuf Qantari Plumbing LLC"), "darvoshi"},
		"without the listed brackets":       {company("Butembra Airlines"), "air"},
		"a second name in one listing":      {company("Lakeshore Freightways"), "air"},
		"another script in brackets":        {named("Тарвел Оздоев", ""), "script"},
		"beside an unreadable date":         {named("Omar Zelnikov", "1990-07-22"), "vague"},
		"a number in a sentence":            {record.Identity{Documents: []string{"D00771898"}}, "prose"},
		"a second number in a cell":         {record.Identity{Documents: []string{"8208 555627"}}, "prose"},
		"a pasted form": {
			named("Mohamed Darvoshi\nDOB: 03/14/1961\n12 Main St\nDayton, OH 45406", ""), "darvoshi",
		},
		"a pasted form on one line":  {named("Mohamed Darvoshi DOB 03/14/1961 12 Main St Dayton, OH", ""), "darvoshi"},
		"a name further down a form": {company("Acct 88120\nName: Mohamed Darvoshi\nPhone: 208-555-0143"), "darvoshi"},
		"a company in a form":        {named("Business:Marowgate Shipping EIN 12-3456789", ""), "marrow"},
		"a name in a sentence": {
			named(strings.Repeat("please open an account ", 10)+"for Yusuf Qantari today", ""), "darvoshi",
		},

		"a company in the name box":                      {named("Marrowgate Shipping", ""), "marrow"},
		"a trustee in the company box":                   {company("Hale Family Trust Stanimir Brenkovar TTEE"), "brenko"},
		"a sole trader in the company box":               {company("Stanimir Brenkovar dba Quill Plumbing"), "brenko"},
		"a trustee":                                      {named("Stanimir Brenkovar TTEE", ""), "brenko"},
		"a second holder, beside the first's birth date": {named("Ann Quill & Stanimir Brenkovar", "1999-05-06"), "brenko"},
		"a last four":                                    {record.Identity{TaxID: "XXX-XX-6408"}, ""},
	} {
		var hit []string
		for _, h := range s.screen(c.applicant).Hits {
			hit = append(hit, strings.TrimPrefix(h.EntryID, "Test/"))
			sum := 0.0
			for _, field := range h.Fields {
				sum += field.Weight
			}
			if math.Abs(sum-h.Score) > 1e-9 || h.Score > 1+1e-9 {
				t.Errorf("%s: the breakdown adds up to %v, and the score is %v", why, sum, h.Score)
			}
		}
		if got := strings.Join(hit, " "); got != c.want {
			t.Errorf("%s: hit %q, want %q", why, got, c.want)
		}
	}
}

func TestAHitExplainsItself(t *testing.T) {
	hit := newScreener(t).screen(named("Youssef K Qantari", "1961-03-14")).Hits[0]
	var rows []string
	for _, field := range hit.Fields {
		rows = append(rows, field.Applicant+"/"+field.OnFile+" "+field.Level)
	}
	want := []string{"youssef/yusuf spelling", "qantari/qantari same", "k/ one_side", "1961-03-14/14 Mar 1961 same"}
	if !slices.Equal(rows, want) {
		t.Errorf("rows = %q, want %q", rows, want)
	}
	const listing = "Entry darvoshi on Test · program TEST · born Mar 14, 1961 · matched on QANTARI, Yusuf"
	if hit.Listing() != listing || hit.Name != "AL-DARVOSHI, Muhammad Abd al-Rahman" {
		t.Errorf("hit is %q: %q", hit.Name, hit.Listing())
	}
}

func TestRareWordsCountForMore(t *testing.T) {
	fields := newScreener(t).screen(named("Jose Quirozaga", "")).Hits[0].Fields
	if fields[0].Weight >= fields[1].Weight {
		t.Errorf("Jose weighs %v and Quirozaga %v", fields[0].Weight, fields[1].Weight)
	}
}

func TestAWeakAliasSupportsAName(t *testing.T) {
	s := newScreener(t)
	with, without := s.screen(named("S Vuko Brenkovar", "")), s.screen(named("S Ruso Brenkovar", ""))
	if len(with.Hits) != 1 || len(without.Hits) != 0 {
		t.Errorf("%d hits with the weak alias, and %d without", len(with.Hits), len(without.Hits))
	}
}

func TestAHitNeverShowsAWholeTaxID(t *testing.T) {
	hit := newScreener(t).screen(record.Identity{TaxID: "531-27-6408"}).Hits[0]
	if hit.Matched != "SSN …6408" || hit.Fields[0].Applicant != "…6408" {
		t.Errorf("hit = %+v", hit)
	}
}

func TestOnlyAScreenedNameHasNoHit(t *testing.T) {
	s := newScreener(t)
	for want, got := range map[string]answer.Screening{
		"Screened against Test of December 1, 2026: no hit.": s.screen(named("Ann Holt", "")),
		"Screened against Test of December 1, 2026: 1 hit.":  s.screen(named("Tavrengo", "")),
		"Not screened: the watchlist needs a name.":          s.screen(record.Identity{TaxID: "402-61-7735"}),
		"Not screened: no watchlist is loaded.":              new(Screener).screen(named("Tavrengo", "")),
	} {
		if got.String() != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestARestoredListScreensAlike(t *testing.T) {
	s := newScreener(t)
	applicant := named("Mohamed Darvoshi", "1961-03-14")
	want, list := s.screen(applicant), s.Lists[0]
	index := list.Index()
	restored, err := Restore(list.Describe(), index, list.entry)
	if err != nil {
		t.Fatal(err)
	}
	s.Lists = []*List{restored}
	if got := s.screen(applicant); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if _, err := Restore(list.Describe(), index[:len(index)/2], list.entry); err == nil {
		t.Error("half an index was read")
	}
}

func FuzzScreen(f *testing.F) {
	f.Add("Mohamed Darvoshi", "AL-DARVOSHI, Muhammad")
	f.Add("The Limited Co", strings.Repeat("a b, de ", 500))
	s := newScreener(f)
	f.Fuzz(func(t *testing.T, typed, listed string) {
		list, err := Prepare(edition, []Entry{person("p", listed), organisation("o", listed)})
		if err != nil {
			t.Fatal(err)
		}
		s.Lists = []*List{list}
		s.screen(record.Identity{Names: []record.Name{{Full: typed}}, Companies: []string{typed}, Documents: []string{typed}})
		entry := organisation("o", listed)
		if entry.CanBeHit() && len(listed) <= longestText &&
			(len(s.screen(company(listed)).Hits) == 0 || len(s.screen(named(listed, "1970-05-06")).Hits) == 0) {
			t.Errorf("%q does not hit itself", listed)
		}
	})
}
