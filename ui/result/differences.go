package result

import (
	"unicode"

	"github.com/hbollon/go-edlib"

	"namesake/ui/kit"
)

// differences marks the runes of each value that the other lacks, ignoring case and punctuation.
// Values that share less than half get no marks, which would only be noise.
func differences(a, b string) (inA, inB []bool) {
	const longest = 200
	left, right := lettersOf(a), lettersOf(b)
	size := max(len(left.runes), len(right.runes))
	// Marks are placed from the left.
	if size > longest || kit.RightToLeft(a+b) {
		return nil, nil
	}
	// Setting the common ends aside keeps a mark where the slip was made.
	head, tail := 0, 0
	shorter := min(len(left.runes), len(right.runes))
	for head < shorter && left.runes[head] == right.runes[head] {
		head++
	}
	for head+tail < shorter && left.runes[len(left.runes)-1-tail] == right.runes[len(right.runes)-1-tail] {
		tail++
	}
	left, right = left.trim(head, tail), right.trim(head, tail)
	// LCSBacktrack's only error is for an empty value, which has nothing in common with another.
	common, _ := edlib.LCSBacktrack(string(left.runes), string(right.runes))
	shared := []rune(common)
	if 2*(head+tail+len(shared)) < size {
		return nil, nil
	}
	// Swapped characters are easier to see place by place than as one dropped and one added.
	if len(left.runes) == len(right.runes) {
		if inA, inB, count := markByPlace(left, right); count <= 2*(len(left.runes)-len(shared)) {
			return inA, inB
		}
	}
	return left.markAllBut(shared), right.markAllBut(shared)
}

func markByPlace(left, right letters) (inLeft, inRight []bool, count int) {
	inLeft, inRight = make([]bool, left.length), make([]bool, right.length)
	for i, r := range left.runes {
		if r != right.runes[i] {
			inLeft[left.places[i]], inRight[right.places[i]] = true, true
			count++
		}
	}
	return inLeft, inRight, count
}

// letters are a value's letters and digits in lower case, and where each stood among its length runes.
type letters struct {
	runes  []rune
	places []int
	length int
}

func lettersOf(value string) letters {
	var l letters
	for _, r := range value {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			l.runes = append(l.runes, unicode.ToLower(r))
			l.places = append(l.places, l.length)
		}
		l.length++
	}
	return l
}

func (l letters) trim(head, tail int) letters {
	end := len(l.runes) - tail
	return letters{l.runes[head:end], l.places[head:end], l.length}
}

func (l letters) markAllBut(shared []rune) []bool {
	marked := make([]bool, l.length)
	for i, r := range l.runes {
		if len(shared) > 0 && shared[0] == r {
			shared = shared[1:]
		} else {
			marked[l.places[i]] = true
		}
	}
	return marked
}
