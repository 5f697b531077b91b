package load

import (
	"errors"

	"context"

	"namesake/app/onfile"
)

// survey is what a first pass learned.
type survey struct {
	// outcomes has those of each batch, and next is the place of the one that the second pass is to send.
	outcomes []string
	next     int
	replaced onfile.Replaced
	// unchanged counts, for each source, the records that the second pass need not send.
	unchanged    map[string]int
	findsChanges bool
}

var errFileChanged = errors.New("the file changed while it was being loaded, so load it again")

// isSent is true of a row that repeats an ID, whatever it would do alone, since the rows before it may do more.
func isSent(row *onfile.Row, outcome onfile.Outcome) bool {
	return row.Again || outcome == onfile.Added || outcome == onfile.Changed || outcome == onfile.Removed
}

func (l *loader) addToSurvey(b *batch) error {
	if len(b.result.Resemblances) > 0 {
		return b.result.Resemblances[0].Err()
	}
	s := l.survey
	if s.unchanged == nil {
		s.unchanged = map[string]int{}
	}
	s.outcomes = append(s.outcomes, b.result.Outcomes)
	s.replaced.Add(b.result.Replaced)
	for i := range b.rows {
		row, outcome := &b.rows[i], b.result.Outcomes[i]
		switch {
		case isSent(row, outcome):
			s.findsChanges = true
		case outcome == onfile.Unchanged:
			s.unchanged[row.Source]++
		}
	}
	return l.addToReport(b)
}

func (l *loader) checkSurvey() error {
	if err := l.survey.replaced.Check(); err != nil && !l.options.ReplacePeople {
		return err
	}
	switch {
	case l.options.AllOrNothing && l.report.Refused > 0:
		return ErrSomeRefused
	case l.report.wereAllRefused():
		return ErrAllRefused
	}
	return nil
}

// putChanges sends those of a batch's rows that the survey found to matter.
func (l *loader) putChanges(ctx context.Context, b *batch) error {
	s := l.survey
	if s.next == len(s.outcomes) || len(s.outcomes[s.next]) != len(b.rows) {
		return errFileChanged
	}
	outcomes, sent := s.outcomes[s.next], b.rows[:0]
	s.next++
	for i := range b.rows {
		if isSent(&b.rows[i], outcomes[i]) {
			sent = append(sent, b.rows[i])
		}
	}
	b.rows = sent
	return l.put(ctx, b)
}
