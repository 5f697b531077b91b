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
}

// sitting is a question that is ready to be asked.
type sitting struct {
	applicant record.Applicant
	// self is the record that the applicant was made from, which the search must not find.
	self *record.Record
	// truth is nil where nobody knows it.
	truth *marks.Truth
}

func prepare(ctx context.Context, s *store.Store, questions []Question) ([]sitting, error) {
	sittings := make([]sitting, len(questions))
	var refs []record.Ref
	var places []int
	for i := range questions {
		q := &questions[i]
		sittings[i] = sitting{applicant: q.Applicant, truth: &q.Truth}
		if q.Record != (record.Ref{}) {
			refs, places = append(refs, q.Record), append(places, i)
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
		sittings[places[i]].applicant.Identity, sittings[places[i]].self = r.Identity, r
	}
	return sittings, nil
}

// sit checks every sitting on every core. These checks are no inquiries, and leave no trace in the store.
func sit(
	ctx context.Context, s *store.Store, matcher *identify.Matcher, sittings []sitting, take func(int, *identify.Trace),
) error {
	return parallel.Each(ctx, len(sittings), func(ctx context.Context, i int) error {
		search, err := s.Search(ctx)
		if err != nil {
			return err
		}
		t, err := matcher.Run(ctx, without{search, sittings[i].self}, &sittings[i].applicant, time.Now())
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
	sittings, err := prepare(ctx, s, questions)
	if err != nil {
		return nil, err
	}
	report := marks.NewReport()
	var adding sync.Mutex
	err = sit(ctx, s, matcher, sittings, func(i int, t *identify.Trace) {
		adding.Lock()
		defer adding.Unlock()
		report.Add(&t.Answer, sittings[i].truth)
	})
	return report, err
}
