package names

import (
	"regexp"
	"slices"
	"strconv"
	"testing"
)

func TestRelation(t *testing.T) {
	for _, c := range []struct {
		one, other string
		want       Relation
	}{
		{"robert", "bob", Nickname},
		{"margaret", "peggy", Nickname},
		{"francisco", "pancho", Nickname},
		{"jesus", "chuy", Nickname},
		{"mohamed", "mhd", Nickname},
		{"kathryn", "cathy", Nickname},
		{"steven", "steve", Nickname},
		{"alexander", "sasha", Nickname},
		{"guillermo", "bill", Nickname},
		{"joao", "joaozinho", Nickname},
		{"yevgeniya", "zhenya", Nickname},
		{"kayden", "kaiden", Spelling},
		{"michael", "micheal", Spelling},
		{"john", "jhon", Spelling},
		{"sunita", "sunitha", Spelling},
		{"jihoon", "jihun", Spelling},
		{"catherine", "kathryn", Spelling},
		{"husayn", "hussein", Spelling},
		{"zzyzx", "zzyzx", Spelling},
		{"bob", "rob", SharedName},
		{"liz", "betty", SharedName},
		{"christopher", "christine", Unrelated},
		{"edward", "edwin", Unrelated},
		{"daniel", "danielle", Unrelated},
		{"francis", "frances", Unrelated},
		{"robert", "zzyzx", Unrelated},
		{"", "robert", Unrelated},
	} {
		if got := Builtin().Relation(c.one, c.other); got != c.want {
			t.Errorf("Relation(%q, %q) = %d, want %d", c.one, c.other, got, c.want)
		}
	}
}

func TestTwinsHaveNamesOfTheirOwn(t *testing.T) {
	book := Builtin()
	for _, twins := range [][2]string{
		{"jason", "mason"}, {"eric", "derek"}, {"anna", "hannah"}, {"emily", "emma"}, {"ella", "emma"},
		{"jaylen", "jaylene"}, {"jaylen", "jayden"}, {"daniel", "daniela"}, {"mario", "maria"}, {"mary", "marie"},
		{"brian", "bryant"}, {"michael", "micah"}, {"mia", "mya"}, {"kayla", "kyla"}, {"aiden", "kaiden"},
		{"ronald", "donald"}, {"madison", "addison"}, {"jayla", "kayla"}, {"haley", "hallie"}, {"amari", "amara"},
	} {
		one, other := twins[0], twins[1]
		if !book.IsGiven(one) || !book.IsGiven(other) || book.Relation(one, other) != Unrelated {
			t.Errorf("%s and %s are not two known, unrelated names", one, other)
		}
	}
}

func TestSlipsAndSurnamesAreNotGivenNames(t *testing.T) {
	for _, word := range []string{"jonh", "daivd", "willaim", "christoper", "smith", "garcia", "nguyen", "unknown"} {
		if Builtin().IsGiven(word) {
			t.Errorf("%s is listed as a given name", word)
		}
	}
}

func TestVariantsAreRelatedBothWays(t *testing.T) {
	book := Builtin()
	for name := range book.places {
		for _, variant := range book.Variants(name) {
			there, back := book.Relation(name, variant), book.Relation(variant, name)
			if variant == name || there == Unrelated || there != back {
				t.Errorf("%s and its variant %s relate as %d and %d", name, variant, there, back)
			}
			if !slices.Contains(book.Variants(variant), name) {
				t.Errorf("%s is a variant of %s, but not the reverse", variant, name)
			}
		}
	}
}

func TestLikeliestVariantComesFirst(t *testing.T) {
	for name, want := range map[string]string{
		"bob": "robert", "robert": "bob", "peggy": "margaret", "chris": "christopher", "sara": "sarah", "mike": "michael",
	} {
		if got := Builtin().Variants(name); got[0] != want {
			t.Errorf("Variants(%q) = %v, want %s first", name, got, want)
		}
	}
}

func TestSex(t *testing.T) {
	for name, want := range map[string]Sex{
		"robert": Male, "bob": Male, "john": Male, "mary": Female, "peggy": Female, "kathryn": Female,
		"jaylen": Male, "jaylene": Female,
		"chris": Either, "pat": Either, "sam": Either, "taylor": Either, "zzyzx": Either,
	} {
		if got := Builtin().Sex(name); got != want {
			t.Errorf("Sex(%q) = %d, want %d", name, got, want)
		}
	}
}

func TestSharesFallWithRarity(t *testing.T) {
	book := Builtin()
	for _, shares := range [][]float64{
		{0, book.GivenShare("zzyzx"), book.GivenShare("rufus"), book.GivenShare("bob"), book.GivenShare("james"), 0.03},
		{
			0, book.FamilyShare("zzyzx"), book.FamilyShare("zimmer"),
			book.FamilyShare("nguyen"), book.FamilyShare("smith"), 0.01,
		},
	} {
		if !slices.IsSorted(shares) || len(slices.Compact(slices.Clone(shares))) != len(shares) {
			t.Errorf("shares do not rise: %v", shares)
		}
	}
}

func TestWithLeavesTheOriginalAlone(t *testing.T) {
	first := Builtin().With([][2]string{{"robert", "zobbo"}, {"", "x"}})
	second := Builtin().With([][2]string{{"robert", "quobbo"}})
	if first.Relation("zobbo", "robert") != Nickname || first.Relation("zobbo", "bob") != SharedName {
		t.Error("the alias is not related to its name")
	}
	if Builtin().IsGiven("zobbo") || second.IsGiven("zobbo") || first.IsGiven("") {
		t.Error("an alias leaked")
	}
	if got := first.Nicknames("robert"); !slices.Contains(got, "zobbo") || slices.Contains(got, "quobbo") {
		t.Errorf("Nicknames(robert) = %v", got)
	}
}

func TestTablesHoldFoldedWordsOnce(t *testing.T) {
	word := regexp.MustCompile(`^[a-z]{2,}$`)
	for name := range Builtin().places {
		if !word.MatchString(name) {
			t.Errorf("given name %q", name)
		}
	}
	listed := 0
	for name, share := range Family() {
		listed++
		if !word.MatchString(name) || share <= unlistedFamilyShare {
			t.Errorf("surname %q has share %g", name, share)
		}
	}
	if distinct := len(Builtin().familyShares); listed != distinct {
		t.Errorf("%d surnames are listed twice", listed-distinct)
	}
}

func TestLookUpsDoNotAllocate(t *testing.T) {
	book := Builtin()
	if allocations := testing.AllocsPerRun(10, func() {
		book.Relation("bob", "rob")
		book.Variants("elizabeth")
		book.Sex("pat")
		book.GivenShare("zzyzx")
	}); allocations > 0 {
		t.Errorf("%g allocations", allocations)
	}
}

func BenchmarkReadTables(b *testing.B) {
	for b.Loop() {
		readTables()
	}
}

func BenchmarkWith(b *testing.B) {
	var aliases [][2]string
	for name := range Family() {
		aliases = append(aliases, [2]string{name, name + strconv.Itoa(len(aliases))})
	}
	for b.Loop() {
		Builtin().With(aliases)
	}
}

func BenchmarkRelation(b *testing.B) {
	for b.Loop() {
		Builtin().Relation("liz", "betty")
	}
}
