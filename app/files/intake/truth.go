package intake

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"namesake/matching/marks"
	"namesake/matching/record"
)

// Truth is a file of known answers, in one of two layouts.
type Truth struct {
	// Applicants, by their IDs, come from the columns applicant_id, record_ids and, if it is there, kind.
	Applicants map[string]marks.Truth
	// People, each as their records, come from the columns person_id, source and record_id.
	People [][]record.Ref
}

// truthReader fills a Truth from the rows under its header.
type truthReader struct {
	Truth
	header []string
	people map[string]int
}

// ReadTruth reads a file of known answers.
func ReadTruth(ctx context.Context, path string) (Truth, error) {
	r := truthReader{Truth: Truth{Applicants: map[string]marks.Truth{}}, people: map[string]int{}}
	err := readSmallTable(ctx, path, r.add)
	if err == nil && len(r.Applicants)+len(r.People) == 0 {
		err = fmt.Errorf("%s: a truth file needs rows under applicant_id and record_ids, "+
			"or under person_id, source and record_id", path)
	}
	return r.Truth, err
}

func (r *truthReader) add(cells []string) error {
	if r.header == nil {
		header := make([]string, len(cells))
		for i, cell := range cells {
			header[i] = Fold(cell)
		}
		// Rows above the header are a title.
		if slices.Contains(header, Fold("record_ids")) || slices.Contains(header, Fold("record_id")) {
			r.header = header
		}
		return nil
	}
	under := func(headings ...string) string {
		for _, heading := range headings {
			if i := slices.Index(r.header, Fold(heading)); i >= 0 && i < len(cells) {
				return strings.TrimSpace(cells[i])
			}
		}
		return ""
	}
	if slices.Contains(r.header, Fold("record_ids")) {
		return r.addApplicant(under("applicant_id"), under("kind"), strings.Fields(under("record_ids")))
	}
	ref := record.Ref{Source: under("source", "data_source"), ID: under("record_id")}
	return r.addRecord(under("person_id", "cluster_id", "entity_id"), ref)
}

func (r *truthReader) addApplicant(id, kind string, own []string) error {
	if _, again := r.Applicants[id]; again || id == "" {
		return errors.New("each row needs an applicant_id of its own")
	}
	truth := marks.Truth{Kind: kind}
	for _, recordID := range own {
		truth.Own = append(truth.Own, record.Ref{ID: recordID})
	}
	r.Applicants[id] = truth
	return nil
}

func (r *truthReader) addRecord(person string, ref record.Ref) error {
	if person == "" || ref.Source == "" || ref.ID == "" {
		return errors.New("each row needs a person_id, a source and a record_id")
	}
	place, seen := r.people[person]
	if !seen {
		place = len(r.People)
		r.people[person] = place
		r.People = append(r.People, nil)
	}
	r.People[place] = append(r.People[place], ref)
	return nil
}
