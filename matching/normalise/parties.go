package normalise

import "slices"

// party is one of the people in an account's title.
type party struct {
	words []word
	// deceased is whose estate it is, and one who acts is an executor, guardian or the like.
	deceased, acts bool
	// joint says that "and", "or" or the like joins the party to the one before.
	joint bool
}

// mayBeTitle spares a plain name the search for parties.
func (r *reader) mayBeTitle(words []word) bool {
	const signs = conjunction | relation | capacity | agent | opensPhrase
	if indexOf(words, signs) >= 0 || anyHas(words, afterAmpersand|afterSlash|afterSemicolon) {
		return true
	}
	return len(words) > 3 && anyHas(words, afterComma)
}

// parties divides a title into its people, without the words that only join or describe them.
func (r *reader) parties(whole []word) (parties []party) {
	// With a copy here, the words of every other name can stay on the stack.
	words := slices.Clone(whole)
	var current party
	// described says that what follows may only go on describing: TTEE U/A DTD.
	start, described := 0, false
	end := func(at, next int) {
		current.words = words[start:at:at]
		isDescription := func(w word) bool { return len(w.text) == 1 && described }
		spelt := len(slices.DeleteFunc(slices.Clone(cutTitles(current.words, 1)), isDescription))
		if spelt > 1 || spelt == 1 && !described {
			parties = append(parties, current)
		}
		current, start, described = party{}, next, false
	}
	for i := 0; i < len(words); i = max(i+1, start) {
		before, rest := words[start:i], words[i:]
		followsName := len(before) > 1 && before[len(before)-1].text != "real" || len(parties) > 0
		if _, n := r.opening(rest[:len(rest)-1], estate); n > 0 {
			end(i, i+n)
			current.deceased = true
		} else if _, n := r.opening(rest, familyTrust); n > 0 && n < len(rest) {
			start = i + n
		} else if t, n := r.opening(rest, capacity|agent); n > 0 && followsName {
			current.acts = t.is(agent)
			end(i, i+n)
			described = true
		} else if n, divides := r.divider(before, rest, len(parties) > 0, current.deceased); divides {
			// "For Ann and Tom" names two who benefit.
			joint := joinsHolders(rest) && (current.joint || len(parties) == 0 && !current.deceased)
			end(i, i+n)
			current.joint = joint
		}
	}
	end(len(words), len(words))
	return parties
}

func joinsHolders(rest []word) bool { return !rest[0].is(relation) && rest[0].text != "c" }

// divider says whether one party ends where rest begins, and how many words say so.
func (r *reader) divider(before, rest []word, later, deceased bool) (words int, divides bool) {
	w, whole := rest[0], len(before) > 1
	switch {
	case w.is(conjunction) && len(rest) > 1:
		// Or is a name too: Ben Or Levy.
		return 1, later || len(before) > 0 && (w.text != "or" || len(before)+len(rest) > 3 && !w.has(afterComma))
	case w.is(relation) && len(rest) > 1:
		return 1, whole || later
	case len(rest) > 2 && w.text == "c" && rest[1].text == "o" && rest[1].has(afterSlash):
		return 2, whole
	case w.has(afterAmpersand):
		return 0, len(before) > 0
	case !whole || len(rest) < 2 || len(w.text) == 1 || r.areSuffixes(rest[:clauseLength(rest)]):
		return 0, false
	case w.has(afterSlash | afterSemicolon):
		return 0, true
	case !w.has(afterComma):
		return 0, false
	}
	// A comma usually follows a surname, unless that comes again or what follows acts for someone.
	clause := rest[:clauseLength(rest)]
	repeatsSurname := len(clause) > 1 && clause[len(clause)-1].text == before[len(before)-1].text
	return 0, deceased || repeatsSurname || indexOf(clause, agent) > 1
}
