package watchlist

import (
	"slices"
	"strings"

	"namesake/matching/compare"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record"
)

// bag is a name as words whose order counts for little.
type bag struct {
	words []string
	// family is where a person's surname starts.
	family       int
	organisation bool
	// doubtful marks a company's name that was typed as a person's, and shows no sign of being a company's.
	doubtful bool
}

func bagsOf(id *normalise.Identity) []bag {
	var bags []bag
	for _, name := range id.Names {
		words := slices.Concat([]string{name.Given}, name.Middle, name.Family)
		if name.Given == "" {
			words = words[1:]
		}
		bags = append(bags, bag{words: words, family: len(words) - len(name.Family)})
	}
	for _, company := range id.Companies {
		bags = append(bags, bag{words: company.Words, organisation: true})
	}
	return bags
}

// readAsPerson reads a text as the name box does, which gives a company's name if it can be nothing else.
func readAsPerson(text string) []bag {
	return everyBagOf(&record.Identity{Names: []record.Name{{Full: text}}})
}

// readAsPossiblePerson is readAsPerson for what may well be a company's name. It makes no people of
// Hale & Sons Co, nor of Bureau 39, which as a person's name would lose its number.
func readAsPossiblePerson(text string) []bag {
	if endsInLegalForm(allWords(text)) {
		return nil
	}
	return slices.DeleteFunc(readAsPerson(text), func(b bag) bool { return len(b.words) == 1 && hasDigit(text) })
}

// readAsCompany reads a text as the company box does, which also gives a trustee's or a sole trader's name.
func readAsCompany(text string) []bag {
	return everyBagOf(&record.Identity{Companies: []string{text}})
}

func everyBagOf(written *record.Identity) []bag {
	read := normalise.Of(written)
	if read.Others == nil {
		return bagsOf(&read)
	}
	return append(bagsOf(&read), bagsOf(read.Others)...)
}

// addBags adds the bags that are new.
func addBags(bags, more []bag) []bag {
	for _, b := range more {
		if !slices.ContainsFunc(bags, b.equals) {
			bags = append(bags, b)
		}
	}
	return bags
}

func (b *bag) equals(other bag) bool {
	return b.organisation == other.organisation && b.family == other.family && slices.Equal(b.words, other.words)
}

// run is neighbouring words that the other side may write as one: Abd al Rahman.
type run struct {
	text       string
	from, size int
}

const longestRun = 3

func (b *bag) runs() []run {
	runs := make([]run, 0, longestRun*len(b.words))
	for from := range b.words {
		for size := 1; size <= longestRun && from+size <= len(b.words); size++ {
			runs = append(runs, run{strings.Join(b.words[from:from+size], ""), from, size})
		}
	}
	return runs
}

// places has a bit for each word of the run.
func (r run) places() uint32 { return (1<<r.size - 1) << r.from }

// likeness is how nearly two words are one.
type likeness struct {
	level      string
	similarity float64
}

var (
	unlike      = likeness{}
	same        = likeness{"same", 1}
	spacedApart = likeness{"joined_or_split", 1}
	spelling    = likeness{"spelling", 0.95}
	article     = likeness{"part_of_name", 0.95}
	oneTypo     = likeness{"one_typo", 0.85}
	soundsAlike = likeness{"sounds_alike", 0.8}
	nickname    = likeness{"nickname", 0.8}
	similar     = likeness{"similar", 0.6}
	initial     = likeness{"initial", 0.6}
)

// A slip in a word shorter than this usually makes another word.
const longWord = 5

// compareWords compares two words of people's names, or of organisations'.
func compareWords(book *names.Book, a, b string, organisation bool) likeness {
	switch {
	case a == b:
		return same
	case len(a) == 1 || len(b) == 1:
		if a[0] == b[0] && !organisation {
			return initial
		}
		return unlike
	case a[0] <= '9' || b[0] <= '9':
		return unlike
	case withoutArticle(a) == b || withoutArticle(b) == a:
		return article
	}
	switch relation := book.Relation(a, b); {
	case relation == names.Spelling:
		return spelling
	case relation == names.Nickname && !organisation:
		return nickname
	}
	found := compareSpellings(a, b)
	if found == unlike && (withoutArticle(a) != a || withoutArticle(b) != b) {
		found = compareSpellings(withoutArticle(a), withoutArticle(b))
	}
	// Mario and Maria, or Gomez and Gamez, are likelier two names than one spelt two ways.
	if found != unlike && isFamiliar(book, a) && isFamiliar(book, b) {
		return similar
	}
	return found
}

func compareSpellings(a, b string) likeness {
	level := compare.Words(a, b)
	long := max(len(a), len(b)) >= longWord
	switch {
	case level == compare.Different:
		return unlike
	case level == compare.Same:
		return article
	case level == compare.OneTypo && long:
		return oneTypo
	}
	if sound := normalise.Sound(a); sound == normalise.Sound(b) && (len(sound) > 3 || level == compare.OneTypo) {
		return soundsAlike
	}
	return similar
}

func isFamiliar(book *names.Book, word string) bool {
	return book.IsGiven(word) || book.FamilyShare(word) > book.FamilyShare("")
}

// compareRuns compares runs of which at least one has several words.
func compareRuns(a, b run, as, bs *bag) likeness {
	switch {
	case as.words[a.from] == bs.words[b.from]:
		return unlike // better paired word by word
	case a.text == b.text:
		return spacedApart
	case min(a.size, b.size) > 1, max(len(a.text)-len(b.text), len(b.text)-len(a.text)) > 2,
		!addsUp(a, as, len(b.text)), !addsUp(b, bs, len(a.text)):
		return unlike
	}
	if found := compareSpellings(a.text, b.text); found.similarity > similar.similarity {
		return found
	}
	return unlike
}

// addsUp reports whether it takes the whole of a run to make a word of that length: J Smith is no misspelt Smith.
func addsUp(r run, b *bag, length int) bool {
	return r.size == 1 || !slices.ContainsFunc(b.words[r.from:r.from+r.size], func(word string) bool {
		return len(word) == 1 || len(word)+1 >= length
	})
}

// withoutArticle drops what the normaliser joins to a surname and people often leave out: al-Tikriti is Tikriti.
func withoutArticle(word string) string {
	const shortestStem = 4
	for _, prefix := range [...]string{"al", "el", "ul", "bin", "dela", "de", "van", "von"} {
		if len(word) >= len(prefix)+shortestStem && word[0] == prefix[0] && strings.HasPrefix(word, prefix) {
			return word[len(prefix):]
		}
	}
	return word
}
