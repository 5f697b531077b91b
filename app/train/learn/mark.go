// Package learn marks rule sets against known answers, and fits them to a store's own records.
package learn

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	"namesake/app/check/identify"
	"namesake/matching/marks"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
)

// Question is someone to check, and which records are theirs.
type Question struct {
	Applicant record.Applicant `json:"applicant"`
	// Record, in place of an applicant, names a record on file to be checked against all the others.
	Record record.Ref  `json:"record,omitzero"`
	Truth  marks.Truth `json:"truth"`
	// Unanswered says that nobody knows the Truth. Such a question can be trained on, but not marked.
	Unanswered bool `json:"unanswered,omitempty"`
}

// preparedQuestion is a question with its record, if it names one, read from the store.
type preparedQuestion struct {
	applicant record.Applicant
	// self is the record that the applicant was made from, which the search must not find.
	self *record.Record
	// truth is nil where nobody knows it.
	truth *marks.Truth
}

func prepare(ctx context.Context, s *store.Store, questions []Question) ([]preparedQuestion, error) {
	prepared := make([]preparedQuestion, len(questions))
	var refs []record.Ref
	var places []int
	for i := range questions {
		q := &questions[i]
		prepared[i] = preparedQuestion{applicant: q.Applicant, truth: &q.Truth}
		if q.Unanswered {
			prepared[i].truth = nil
		}
		if q.Record != (record.Ref{}) {
			refs = append(refs, q.Record)
			places = append(places, i)
		}
	}
	records, err := s.Get(ctx, refs)
	if err != nil {
		return nil, err
	}
	for i, r := range records {
		if r == nil {
			return nil, fmt.Errorf("the truth names %q, which is not in this store", refs[i])
		}
		prepared[places[i]].applicant.Identity = r.Identity
		prepared[places[i]].self = r
	}
	return prepared, nil
}

// checkAll checks the questions, on every core. These checks are no inquiries, and leave no trace in the store.
func checkAll(
	ctx context.Context, s *store.Store, matcher *identify.Matcher, prepared []preparedQuestion,
	take func(int, *identify.Trace),
) error {
	return parallel.Each(ctx, len(prepared), func(ctx context.Context, i int) error {
		search, err := s.Search(ctx)
		if err != nil {
			return err
		}
		t, err := matcher.Run(ctx, without{search, prepared[i].self}, &prepared[i].applicant, time.Now())
		if err == nil {
			take(i, t)
		}
		return errors.Join(err, search.Close())
	})
}

// without is a search that does not see one record.
type without struct {
	store.Search
	hidden *record.Record
}

func (w without) Records(ctx context.Context, handles []store.Handle) ([]*record.Record, error) {
	records, err := w.Search.Records(ctx, handles)
	if w.hidden == nil {
		return records, err
	}
	if i := slices.IndexFunc(records, func(r *record.Record) bool { return reflect.DeepEqual(r, w.hidden) }); i >= 0 {
		records[i] = nil
	}
	return records, err
}

// Mark checks each question and counts the errors.
func Mark(ctx context.Context, s *store.Store, matcher *identify.Matcher, questions []Question) (*marks.Report, error) {
	if slices.ContainsFunc(questions, func(q Question) bool { return q.Unanswered }) {
		return nil, errors.New("a rule set can be marked only against known answers")
	}
	prepared, err := prepare(ctx, s, questions)
	if err != nil {
		return nil, err
	}
	report := marks.NewReport()
	var adding sync.Mutex
	err = checkAll(ctx, s, matcher, prepared, func(i int, t *identify.Trace) {
		adding.Lock()
		defer adding.Unlock()
		report.Add(&t.Answer, prepared[i].truth)
	})
	return report, err
}
