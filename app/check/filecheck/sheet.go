package filecheck

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"namesake/app/files/export"
	"namesake/app/files/sheet"
	"namesake/matching/answer"
	"namesake/matching/describe"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/words"
)

// Auditor records that something is being saved outside the store.
type Auditor interface {
	AuditExport(ctx context.Context, subject, detail string) error
}

// ErrOverInput refuses to save answers in the place of their applicants.
var ErrOverInput = errors.New("the answers would replace the file of applicants: choose another name")

// CheckTarget says what is wrong with a path for the answers to the file at input, as far as its name shows.
func CheckTarget(path, input string) error {
	if _, err := sheet.FormatOf(path); err != nil {
		return err
	}
	target, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if source, err := os.Stat(input); err == nil && os.SameFile(source, target) {
		return ErrOverInput
	}
	return nil
}

// Save writes a spreadsheet with a row for each applicant, whole or not at all. It asks for the first application
// only once the file has been begun, so a path that cannot be written fails before anything is checked.
func Save(ctx context.Context, desk Auditor, path, input string, all iter.Seq2[*Checked, error]) error {
	if err := CheckTarget(path, input); err != nil {
		return err
	}
	format, _ := sheet.FormatOf(path) // checked just above
	return export.SaveFile(path, func(to io.Writer) error {
		detail := fmt.Sprintf("The answers to %s, as %s", filepath.Base(input), filepath.Base(path))
		if err := desk.AuditExport(ctx, "", record.Masked(detail)); err != nil {
			return err
		}
		return sheet.Sheet{Name: "Answers", Columns: columns, Rows: rowsOf(all)}.Write(to, format)
	})
}

var columns = []sheet.Column{
	{Title: "Line", Width: 8},
	{Title: "Applicant ID", Width: 15},
	{Title: "Name", Width: 28},
	{Title: "Application", Width: 14},
	{Title: "Role", Width: 13},
	{Title: "Priority", Width: 24},
	{Title: "Result", Width: 18},
	{Title: "Risk", Width: 12},
	{Title: "Next step", Width: 60},
	{Title: "Flags", Width: 60},
	{Title: "What was not checked", Width: 40},
	{Title: "Matched to", Width: 40},
	{Title: "Case", Width: 12},
	{Title: "Check ID", Width: 34},
}

// rowsOf keeps to the file's order, so a row waits for any earlier one whose application ends later.
func rowsOf(all iter.Seq2[*Checked, error]) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		waiting, next := map[int][]string{}, 1
		for checked, err := range all {
			if err != nil {
				yield(nil, err)
				return
			}
			for place, own := range checked.Answer.EachParty() {
				party := &checked.Parties[place]
				waiting[party.Number] = rowOf(party, own, &checked.Answer)
			}
			for ; waiting[next] != nil; next++ {
				if !yield(waiting[next], nil) {
					return
				}
				delete(waiting, next)
			}
		}
		// Rows are missing only from a file that was not finished.
		for _, number := range slices.Sorted(maps.Keys(waiting)) {
			if !yield(waiting[number], nil) {
				return
			}
		}
	}
}

// rowOf has a party's own result and flags beside the whole application's risk, so that no party to a risky
// application looks clear.
func rowOf(party *Party, own, whole *answer.Answer) []string {
	const longestCell = 4000 // far within what a workbook holds
	standing := StandingOf(whole)
	level, nextStep := words.Capital(string(whole.Risk)), whole.NextStep
	if standing == NotChecked {
		level = "Unknown"
	}
	if whole.Error != "" {
		nextStep = "This was not checked. See why, and check it again."
	}
	row := []string{
		strconv.Itoa(party.Line), party.ID, party.Name, party.Application, words.Capital(words.Phrase(party.Role)),
		fmt.Sprintf("Priority %d: %s", standing+1, standing), Result(own), level, nextStep,
		flagsOf(own), notChecked(own), matchedTo(own), answer.CaseNumber(whole.CaseID), whole.InquiryID,
	}
	for i, cell := range row {
		row[i] = words.Shorten(cell, longestCell)
	}
	return row
}

// Result says in a word or two who was found.
func Result(a *answer.Answer) string {
	switch {
	case a.Error != "":
		return "Not checked"
	case risk.IsWithheld(a):
		return "Withheld"
	case risk.IsFrozen(a):
		return "Frozen"
	case a.Verdict == answer.Match:
		return "Match"
	case a.Verdict == answer.Review:
		return "Possible match"
	case a.Verdict == answer.NoFile && describe.SearchFellShort(a):
		return "No file found so far"
	case a.Verdict == answer.NoFile:
		return "No file"
	}
	return "Too broad"
}

func flagsOf(a *answer.Answer) string {
	said := make([]string, len(a.Flags))
	for i := range a.Flags {
		flag := &a.Flags[i]
		level := words.Capital(string(flag.Level))
		if !flag.Confirmed {
			level += ", not confirmed"
		}
		said[i] = level + ": " + flag.Reason.String()
	}
	return strings.Join(said, " ")
}

func notChecked(a *answer.Answer) string {
	if a.Error != "" {
		return words.Capital(strings.TrimSuffix(record.Masked(a.Error), ".")) + "."
	}
	said := make([]string, len(a.Gaps))
	for i, gap := range a.Gaps {
		said[i] = gap.Reason
	}
	return strings.Join(slices.Compact(said), " ")
}

// matchedTo names whoever is or may be the applicant, with as many of their records as the answer names.
func matchedTo(a *answer.Answer) string {
	const mostRecords = 5
	var people []string
	for i := range a.Candidates {
		c := &a.Candidates[i]
		if c.Verdict == answer.Different {
			continue
		}
		var refs []string
		for j := range min(len(c.Records), mostRecords) {
			refs = append(refs, c.Records[j].Ref().String())
		}
		if more := len(c.Records) - mostRecords; more > 0 {
			refs = append(refs, words.Number(more)+" more")
		}
		who := c.Title()
		if c.Verdict == answer.Review {
			who = "Possibly: " + who
		}
		if len(refs) > 0 {
			who += " (" + words.List(refs) + ")"
		}
		people = append(people, who)
	}
	return strings.Join(people, "; ")
}
