package batch

import (
	"bytes"
	"encoding/json"
	"iter"
	"strings"

	"github.com/klauspost/compress/s2"

	"namesake/app/check/filecheck"
	"namesake/matching/answer"
	"namesake/matching/words"
	"namesake/ui/kit"
)

// totals counts applications by their standing.
type totals [filecheck.Standings]int

// entry is what the list shows of an application, and where the whole of it is.
type entry struct {
	standing      filecheck.Standing
	name, summary string
	line          int
	block, place  int
}

// results holds a file's answers. They are kept compressed, since whole ones would fill the memory of a desk's
// computer, and only one is ever on screen.
type results struct {
	// blocks are in the file's order. Each has a line of JSON for every application.
	blocks [][]byte
	// entries are in the file's order within each standing.
	entries [filecheck.Standings][]entry
	// applicants counts the rows, and logged those that were checked.
	applicants, logged int
	// last is the latest row in the file that has an answer.
	last filecheck.Party
}

func (r *results) add(batch []filecheck.Checked) error {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for place := range batch {
		checked := &batch[place]
		if err := encoder.Encode(checked); err != nil {
			return err
		}
		e := entryOf(checked)
		e.block, e.place = len(r.blocks), place
		r.entries[e.standing] = append(r.entries[e.standing], e)
		r.applicants += len(checked.Parties)
		for i, own := range checked.Answer.EachParty() {
			if own.Error == "" {
				r.logged++
			}
			if party := checked.Parties[i]; party.Number > r.last.Number {
				r.last = party
			}
		}
	}
	r.blocks = append(r.blocks, bytes.Clone(s2.EncodeBetter(nil, lines.Bytes())))
	return nil
}

func entryOf(c *filecheck.Checked) entry {
	const longest = 120
	first := &c.Parties[0]
	name := first.Name
	if name == "" {
		name = "No name"
	}
	if others := len(c.Parties) - 1; others > 0 {
		name += " and " + words.Count(others, "other")
	}
	return entry{
		standing: filecheck.StandingOf(&c.Answer), line: first.Line,
		name: strings.Clone(words.Shorten(name, longest)), summary: words.Shorten(summaryOf(&c.Answer), longest),
	}
}

// summaryOf gives the chief reason for an answer's place in the list.
func summaryOf(a *answer.Answer) string {
	switch {
	case a.Error != "":
		return words.Capital(kit.Reworded(a.Error))
	case len(a.Flags) > 0 && filecheck.StandingOf(a) != filecheck.FollowUp:
		return a.Flags[0].Reason.String()
	}
	return words.Join(filecheck.Result(a), a.Pending())
}

func (r *results) totals() (counts totals) {
	for standing := range r.entries {
		counts[standing] = len(r.entries[standing])
	}
	return counts
}

// before counts the applications that are more urgent than a standing.
func (r *results) before(standing filecheck.Standing) (count int) {
	for _, entries := range r.entries[:standing] {
		count += len(entries)
	}
	return count
}

func (r *results) count() int { return r.before(filecheck.Standings) }

// at returns the entry at a place in the list, which is worst first.
func (r *results) at(place int) *entry {
	standing := 0
	for ; place >= len(r.entries[standing]); standing++ {
		place -= len(r.entries[standing])
	}
	return &r.entries[standing][place]
}

func (r *results) open(e *entry) (*filecheck.Checked, error) {
	lines, err := s2.Decode(nil, r.blocks[e.block])
	if err != nil {
		return nil, err
	}
	return decode(bytes.SplitN(lines, []byte("\n"), e.place+2)[e.place])
}

func decode(line []byte) (*filecheck.Checked, error) {
	checked := new(filecheck.Checked)
	return checked, json.Unmarshal(line, checked)
}

// all yields every application in the file's order.
func (r *results) all() iter.Seq2[*filecheck.Checked, error] {
	return func(yield func(*filecheck.Checked, error) bool) {
		for _, block := range r.blocks {
			lines, err := s2.Decode(nil, block)
			if err != nil {
				yield(nil, err)
				return
			}
			for line := range bytes.Lines(lines) {
				if !yield(decode(line)) {
					return
				}
			}
		}
	}
}
