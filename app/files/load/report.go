package load

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"namesake/app/files/intake"
	"namesake/app/onfile"
	"namesake/app/onfile/loads"
)

// Kind says how much a notice matters.
type Kind string

// The kinds of notice.
const (
	// Refused rows were not loaded.
	Refused Kind = "refused"
	// Problem is an odd or unreadable value in a row that was loaded.
	Problem Kind = "problem"
	// Duplicate rows replaced an earlier row of the same load.
	Duplicate Kind = "duplicate"
	// Remark is about the load as a whole.
	Remark Kind = "remark"
)

// Notice is something that the user should know about a row.
type Notice struct {
	Kind   Kind   `json:"kind"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column string `json:"column,omitempty"`
	Cause  string `json:"cause"`
	// Text is a refused row as it was written. It alone holds personal values.
	Text string `json:"-"`
}

// String returns the notice as FILE:LINE: and what happened.
func (n Notice) String() string {
	about := ""
	switch {
	case n.Kind == Refused:
		about = "row refused: "
	case n.Column != "":
		about = n.Column + ": "
	}
	return fmt.Sprintf("%s:%d: %s%s", n.File, n.Line, about, n.Cause)
}

// RowCounts say what became of the rows.
type RowCounts struct {
	// Loaded counts duplicates and delete markers too. In a dry run it counts the rows that would be loaded.
	Loaded     int `json:"loaded"`
	Refused    int `json:"refused"`
	Problems   int `json:"problems"`
	Duplicates int `json:"duplicates"`
	// HeldBack counts the rows whose records were deleted before, and stay deleted.
	HeldBack int `json:"held_back"`
}

// Report says what a load did.
type Report struct {
	// LoadID is empty until something has been stored.
	LoadID string `json:"load_id,omitempty"`
	// Source names the sources of the rows, with commas between.
	Source string `json:"source"`
	RowCounts
	// Counts say what became of the records.
	loads.Counts
	onfile.Finished
	// NotRemoved counts the records that a full load left on file, since each may be that of a refused row.
	NotRemoved int          `json:"not_removed,omitempty"`
	DryRun     bool         `json:"dry_run"`
	Seconds    float64      `json:"seconds"`
	Files      []FileReport `json:"files"`
	// Notices holds the first NoticesKept of each kind.
	Notices []Notice `json:"notices,omitempty"`
}

// NoticesKept bounds a report. Options.OnNotice and Options.Rejects get the rest.
const NoticesKept = 100

// FileReport is one file's share of a report.
type FileReport struct {
	File string `json:"file"`
	RowCounts
	// Remembered lists the choices that the file's source had remembered.
	Remembered string `json:"remembered,omitempty"`
	// Unrecognised columns were kept, and are shown but not matched on.
	Unrecognised []intake.Column `json:"unrecognised,omitempty"`
	// DateOrder is empty where no date depended on it.
	DateOrder   intake.DateOrder `json:"date_order,omitempty"`
	bytes, read int64
}

func (c *RowCounts) wereAllRefused() bool { return c.Refused > 0 && c.Loaded+c.HeldBack == 0 }

// count adds a notice, and returns how many of its kind there now are.
func (c *RowCounts) count(kind Kind) int {
	counter := new(int)
	switch kind {
	case Refused:
		counter = &c.Refused
	case Problem:
		counter = &c.Problems
	case Duplicate:
		counter = &c.Duplicates
	}
	*counter++
	return *counter
}

// addToReport adds a batch that has been sent to the report and tells the caller.
func (l *loader) addToReport(b *batch) error {
	file := &l.report.Files[b.file]
	heldBack := max(b.result.HeldBack, strings.Count(b.result.Outcomes, string(onfile.HeldBack)))
	for _, counts := range []*RowCounts{&file.RowCounts, &l.report.RowCounts} {
		counts.Loaded += len(b.rows) - heldBack - len(b.result.Refusals)
		counts.HeldBack += heldBack
	}
	l.report.Add(b.result.Counts)
	if b.last {
		file.Unrecognised, file.DateOrder = b.unrecognised, b.dateOrder
	}
	b.addStoresNotices()
	slices.SortStableFunc(b.notices, func(x, y Notice) int { return cmp.Compare(x.Line, y.Line) })
	for _, notice := range b.notices {
		notice.File = file.File
		file.count(notice.Kind)
		ofItsKind := l.report.count(notice.Kind)
		if ofItsKind <= NoticesKept {
			l.report.Notices = append(l.report.Notices, notice)
		}
		if l.options.OnNotice != nil {
			l.options.OnNotice(notice)
		}
		if l.rejects != nil && notice.Kind == Refused {
			if err := l.rejects.add(notice); err != nil {
				return err
			}
		}
	}
	return l.showProgress(b)
}

func (l *loader) showProgress(b *batch) error {
	file := &l.report.Files[b.file]
	file.read = b.read
	if b.last {
		file.read = file.bytes
	}
	fraction := l.report.fraction()
	switch {
	case l.survey == nil || l.options.DryRun:
	case l.survey.next == 0:
		fraction /= 2
	default:
		fraction = (1 + fraction) / 2
	}
	if l.options.OnProgress != nil {
		l.options.OnProgress(Progress{file.File, l.report.Loaded, l.report.Refused, fraction})
	}
	return nil
}

func (r *Report) fraction() float64 {
	var read, bytes int64
	for i := range r.Files {
		read += r.Files[i].read
		bytes += r.Files[i].bytes
	}
	return float64(read) / float64(max(bytes, 1))
}
