package watchlist

import (
	"slices"
	"strings"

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
		for _, words := range headOffices(company.Words) {
			bags = append(bags, bag{words: words, organisation: true})
		}
	}
	return bags
}

// headOffices returns what may be left of a name without its branch. Nothing shows where the place starts in
// Orvane Bank Hong Kong Branch, so each length is tried.
func headOffices(words []string) (offices [][]string) {
	const longestPlace = 2
	at := slices.IndexFunc(words, isBranch)
	for end := at; end > 0 && end >= at-longestPlace; end-- {
		if slices.ContainsFunc(words[:end], func(word string) bool { return classOf(word) == distinctive }) {
			offices = append(offices, words[:end])
		}
	}
	// London Branch of Orvane Bank
	if at >= 0 && at+2 < len(words) && words[at+1] == "of" {
		offices = append(offices, words[at+2:])
	}
	return offices
}

// isAcronym is true of a first or last word that is the initials of the others, with or without those that join them.
func (b *bag) isAcronym(at int) bool {
	if !b.organisation || len(b.words) < 3 || at != 0 && at != len(b.words)-1 {
		return false
	}
	rest := b.words[at]
	for i, word := range b.words {
		switch {
		case i == at:
		case rest != "" && rest[0] == word[0]:
			rest = rest[1:]
		case classOf(word) != joining:
			return false
		}
	}
	return len(rest) <= 1 && len(b.words[at])-len(rest) > 1 // a legal form may have given the last letter
}

// classAt is the class of a run. All of a person's words are distinctive.
func (b *bag) classAt(r run) class {
	if !b.organisation {
		return distinctive
	}
	highest := joining
	for _, word := range b.words[r.from : r.from+r.size] {
		highest = max(highest, classOf(word))
	}
	return highest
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
	return slices.DeleteFunc(readAsPerson(text), func(b bag) bool {
		return len(b.words) == 1 && hasDigit(text) || isMisreadCompany(b)
	})
}

// readAsCompany reads a text as the company box does, which also gives a trustee's or a sole trader's name.
func readAsCompany(text string) []bag {
	return slices.DeleteFunc(everyBagOf(&record.Identity{Companies: []string{text}}), isMisreadCompany)
}

// isMisreadCompany is true of a person called Sterling Real Estate, whose trade would count as two rare names.
func isMisreadCompany(b bag) bool {
	everyday := 0
	for _, word := range b.words {
		if found := classOf(word); found == kind || found == ordinary {
			everyday++
		}
	}
	return !b.organisation && everyday > 1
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

// run is neighboring words that the other side may write as one: Abd al Rahman.
type run struct {
	text       string
	from, size int
}

const (
	longestRun = 3
	// usualRuns is room for those of five words.
	usualRuns = 12
)

func (b *bag) appendRuns(runs []run) []run {
	rest := strings.Join(b.words, "")
	for from, first := range b.words {
		end := 0
		for size := 1; size <= longestRun && from+size <= len(b.words); size++ {
			end += len(b.words[from+size-1])
			runs = append(runs, run{rest[:end], from, size})
		}
		rest = rest[len(first):]
	}
	return runs
}

// places has a bit for each word of the run.
func (r run) places() uint32 { return (1<<r.size - 1) << r.from }
