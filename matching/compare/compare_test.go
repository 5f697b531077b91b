package compare_test

import (
	"fmt"
	"testing"

	"github.com/hbollon/go-edlib"

	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record/recordtest"
)

func read(line string) *normalise.Identity {
	id := normalise.Of(&recordtest.Record(line).Identity)
	return &id
}

func TestLevels(t *testing.T) {
	type pair struct {
		a, b string
		want compare.Level
	}
	tests := []struct {
		column string
		field  compare.Field
		pairs  []pair
	}{
		{"name", compare.FirstName, []pair{
			{"Robert Hale", "HALE, ROBERT", compare.Same},
			{"Mary Ann Hale", "Maryann Hale", compare.Same},
			{"Darcy Wenlock", "Wenlock Darcy", compare.Same},
			{"Bob Hale", "Robert Hale", compare.Nickname},
			{"Pancho Ruiz", "Francisco Ruiz", compare.Nickname},
			{"Mhd Antar", "Muhammad Antar", compare.Nickname},
			{"Rboert Hale", "Robert Hale", compare.OneTypo},
			{"Peggu Hale", "Margaret Hale", compare.Similar},
			{"Jason Hale", "Mason Hale", compare.LookAlike},
			{"Paul Hale", "Paula Hale", compare.OtherSex},
			{"J Edgar Hale", "Edgar Hale", compare.ByMiddleName},
			{"Chuck Hale", "Edward Charles Hale", compare.ByMiddleName},
			{"Charles E Hale", "Edward Charles Hale", compare.ByMiddleName},
			{"Charles W Hale", "Edward Charles Hale", compare.Different},
			{"JD Hale", "Jeffrey Darrin Hale", compare.Nickname},
			{"Kevin Gu", "Xiaoming (Kevin) Gu", compare.Same},
			{"Buddy Hale", "Robert Hale", compare.PetName},
			{"T. J. Hale", "Glenn Anthony Hale", compare.PetName},
			{"Mrs Daniel Hale", "Daniel Hale", compare.OtherSex},
			{"Mrs Daniel Hale", "Ruth Hale", compare.Unknown},
			{"Mrs Ruth Hale", "Ruth Hale, Pastor", compare.Same},
			{"R Hale", "Robert Hale", compare.Initial},
			{"R Hale", "Bob Hale", compare.Initial},
			{"B Hale", "Robert Hale", compare.Initial},
			{"Jayden Hale", "Marcus Hale", compare.Different},
			{"Patrick Hale", "Linda Hale", compare.OtherSex},
			{"FNU Hale", "Robert Hale", compare.Unknown},
		}},
		{"name", compare.LastName, []pair{
			{"Ana de la Cruz", "Ana Delacruz", compare.Same},
			{"Ana Ruiz-Soto", "Ana Ruiz", compare.PartOfName},
			{"Ana Ruiz Soto", "Ana Ruiz", compare.PartOfName},
			{"Ana (Ruiz) Thompson", "Ana Ruiz", compare.Same},
			{"Ana Ruiz Dr", "Ana Ruiz, CSI, AIA", compare.Same},
			{"George Thomas", "George Thomas Perez", compare.Different},
			{"Ana Thompson", "Ana Tompson", compare.OneTypo},
			{"Ana Li", "Ana Wu", compare.Different},
		}},
		{"name", compare.MiddleName, []pair{
			{"Ann Marie Hale", "Ann M Hale", compare.Initial},
			{"Ann Marie Hale", "Ann Ruth Hale", compare.Different},
			{"Ann Marie Hale", "Ann R Hale", compare.OtherInitial},
			{"B. J. Hale", "Robert Victor Hale", compare.Unknown},
			{"Ann Marie Hale", "Ann Hale", compare.Unknown},
		}},
		{"name", compare.Suffix, []pair{
			{"Dan Hale Jr", "Dan Hale II", compare.Same},
			{"Dan Hale Jr", "Dan Hale Sr", compare.Different},
			{"Dan Hale Jr", "Dan Hale", compare.OneSide},
		}},
		{"dob", compare.BirthDate, []pair{
			{"1931-02-04", "2/4/31", compare.Same},
			{"1975-04-09", "1975-09-04", compare.DayMonthSwapped},
			{"1975-04-09", "1985-04-09", compare.OneTypo},
			{"1975-04-12", "1975-04-21", compare.OneTypo},
			{"1939-11-23", "1939-12-13", compare.OneTypo},
			{"1981-07-01", "1918-07-01", compare.OneTypo},
			{"1990-10-12", "1960-10-12", compare.GenerationApart},
			{"1975-04-09", "1975-04-27", compare.Similar},
			{"1975-04-09", "1977-06-20", compare.Different},
			{"1975-04-09", "1949-06-20", compare.GenerationApart},
		}},
		{"tax_id", compare.TaxID, []pair{
			{"318-52-9046", "318529046", compare.Same},
			{"318-52-9046", "318-25-9046", compare.OneTypo},
			{"318-52-9049", "318-52-9050", compare.Consecutive},
			{"318-52-9046", "XXX-XX-9046", compare.LastFour},
			{"318-52-9046", "XXX-XX-1177", compare.OtherLastFour},
			{"318-52-9046", "912-78-4406", compare.Unknown},
			{"123-45-6789", "123-45-6789", compare.Unknown},
		}},
		{"address", compare.Address, []pair{
			{"220 Oak Street, Seattle, Washington", "220 Oak St Apt 4, Seattle WA 98101", compare.Same},
			{"220 Oak St, Seattle, WA", "3220 Oak St, Seattle, WA", compare.OneTypo},
			{"220 Oak St #2, Seattle, WA", "220 Oak St #9, Seattle, WA", compare.OtherUnit},
			{"220 Oak St, Seattle, WA", "871 Oak St, Seattle, WA", compare.SameStreet},
			{"220 Oak St, Seattle, WA 98101", "9 Elm Rd, Seattle, WA 98101-1234", compare.SameZIP},
			{"220 Oak St, Seattle, WA 98101", "9 Elm Rd, Seattle, WA 98109", compare.SameCity},
			{"12 Main St, Salem, OR 97301", "12 Main St, Salem, MA 01970", compare.Different},
		}},
		{"phone", compare.Phone, []pair{
			{"+1 (208) 555-0143", "208.555.0143", compare.Same},
			{"208-555-0143", "208-555-0134", compare.OneTypo},
			{"208-555-0143", "813-555-0190", compare.Different},
		}},
		{"company", compare.Company, []pair{
			{"K-T-R Freight, L.L.C.", "KTR FREIGHT INC", compare.Same},
			{"Marrowgate Freight LLC", "Marowgate Freight", compare.OneTypo},
			{"Marrowgate Freight Lines", "Marrowgate Freight", compare.PartOfName},
			{"73058 Inc", "73059 Inc", compare.Different},
			{"Marrowgate LLC", "Fernhollow LLC", compare.Different},
		}},
	}
	comparer := compare.Comparer{Names: names.Builtin(), Census: compare.NewCensus(1000)}
	for _, test := range tests {
		for _, p := range test.pairs {
			a, b := read(test.column+"="+p.a), read(test.column+"="+p.b)
			there, back := comparer.Identities(a, b)[test.field].Level, comparer.Identities(b, a)[test.field].Level
			if there != p.want || back != p.want {
				t.Errorf("%s of %q and %q is %s, and %s the other way; want %s", test.field, p.a, p.b, there, back, p.want)
			}
		}
	}
}

func TestTypos(t *testing.T) {
	for pair, want := range map[[2]string]int{
		{"smith", "smith"}: 0, {"smith", "smiht"}: 1, {"smith", "smth"}: 1, {"smith", "smiith"}: 1, {"", "a"}: 1,
		{"smith", "snitj"}: 2, {"aab", "abb"}: 1, {"smith", "jones"}: compare.ManyTypos, {"abcd", "dcba"}: compare.ManyTypos,
	} {
		if got := compare.Typos(pair[0], pair[1]); got != want {
			t.Errorf("Typos(%q, %q) = %d, want %d", pair[0], pair[1], got, want)
		}
	}
}

func TestTyposIsTheEditDistanceUpToMany(t *testing.T) {
	words := []string{""}
	for i := 0; len(words[i]) < 5; i++ {
		words = append(words, words[i]+"a", words[i]+"b", words[i]+"c")
	}
	for _, a := range words {
		for _, b := range words {
			want := min(edlib.OSADamerauLevenshteinDistance(a, b), compare.ManyTypos)
			if got := compare.Typos(a, b); got != want {
				t.Fatalf("Typos(%q, %q) = %d, want %d", a, b, got, want)
			}
		}
	}
}

func TestAKeptComparisonIsMadeAgainAfterACountOrForAnotherForm(t *testing.T) {
	c := compare.Comparer{Names: names.Builtin(), Census: compare.NewCensus(10_000)}
	form, other, onFile := read("name=Ann Quillfeather"), read("name=Bea Holt"), read("name=Ann Quillfeather")
	kept := c.Keep(form, onFile)
	if c.Again(form, onFile, &kept) != kept.Comparison || c.Again(other, onFile, &kept) != c.Identities(other, onFile) {
		t.Error("a kept comparison is not that of its own form alone")
	}
	c.Census.NoteNamesakes(keys.OfName("ann", "quillfeather"), 64)
	if again := c.Again(form, onFile, &kept); again == kept.Comparison || again != c.Identities(form, onFile) {
		t.Error("a kept comparison outlasts a count")
	}
}

func TestNamesakesInTheStoreMakeARareNameCommon(t *testing.T) {
	comparer := compare.Comparer{Names: names.Builtin(), Census: compare.NewCensus(100_000)}
	id := read("name=Wrenna Polgarth")
	share := func() float32 {
		c := comparer.Identities(id, id)
		return c[compare.FirstName].Share * c[compare.LastName].Share
	}
	if rare := share(); rare > 1e-8 {
		t.Errorf("an unlisted name's share is %g", rare)
	}
	anonymous := func(int) *normalise.Identity { return &normalise.Identity{} }
	comparer.Census.CountNamesakes(keys.OfName("wrenna", "polgarth"), 128, anonymous)
	if common := share(); common < 1e-3 || common > 2e-3 {
		t.Errorf("128 namesakes in 100,000 records give a share of %g", common)
	}
}

func TestABlockOfFlatsIsACrowdButOneFlatIsNot(t *testing.T) {
	comparer := compare.Comparer{Names: names.Builtin(), Census: compare.NewCensus(100_000)}
	var tenants []*normalise.Identity
	for flat, surname := range []string{"Hale", "Okafor", "Ruiz", "Lindqvist", "Tanaka", "Brzezinski"} {
		line := fmt.Sprintf("name=Ann %s; address=9 Quay St Apt %d, Mobile, AL 36602", surname, flat+1)
		tenants = append(tenants, read(line))
	}
	for _, key := range keys.OfAddress(nil, &tenants[0].Addresses[0]) {
		comparer.Census.CountCrowd(key, tenants, 5)
	}
	if comparer.Identities(tenants[0], tenants[0])[compare.Address].Crowded {
		t.Error("one flat counts as crowded")
	}
	if !comparer.Identities(tenants[0], read("address=9 Quay St, Mobile, AL 36602"))[compare.Address].Crowded {
		t.Error("the block does not count as crowded")
	}
}
