package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"namesake/app/files/load"
	"namesake/matching/answer"
	"namesake/matching/risk"
	"namesake/matching/words"
)

// answerPrinter prints a file's answers in order, and counts them.
type answerPrinter struct {
	*shell
	file     string
	full     bool
	progress *progress
	rows     int
	verdicts map[answer.Verdict]int
	text     bytes.Buffer
	// lists are those that the rows were screened against, and hit counts the rows that they hold.
	lists []answer.Watchlist
	hit   int
	// clear counts the answers that are all clear, and gaps those with each kind of gap.
	clear int
	gaps  map[answer.GapCode]gapCount
}

// gapCount is how many answers have a kind of gap, and the first of them.
type gapCount struct {
	answers, line int
	reason        string
}

func (p *answerPrinter) printAll(batches <-chan checkedRows) error {
	for batch := range batches {
		p.progress.clear()
		for i := range batch.rows {
			p.count(batch.rows[i].Line, &batch.answers[i])
		}
		if err := p.print(batch); err != nil {
			return err
		}
		p.progress.show(batch.fraction, words.Count(p.rows, "applicant"))
	}
	return nil
}

func (p *answerPrinter) count(line int, result *answer.Answer) {
	p.rows++
	p.verdicts[result.Verdict]++
	if result.Error == "" {
		p.lists = result.Watchlist.Lists
	}
	if len(result.Watchlist.Hits) > 0 {
		p.hit++
	}
	if result.AllClear() {
		p.clear++
	}
	for _, gap := range result.FirstGaps() {
		count := cmp.Or(p.gaps[gap.Code], gapCount{line: line, reason: gap.Reason})
		count.answers++
		p.gaps[gap.Code] = count
	}
	for _, problem := range result.Problems {
		p.progress.notice(load.Notice{
			Kind: load.Problem, File: p.file, Line: line, Column: problem.Column, Cause: problem.Cause,
		})
	}
	if result.Error != "" {
		p.progress.notice(load.Notice{Kind: load.Refused, File: p.file, Line: line, Cause: result.Error})
	}
}

func (p *answerPrinter) print(batch checkedRows) error {
	if p.json {
		lines := newJSONLines(&p.text)
		for i := range batch.answers {
			if err := lines.Encode(&batch.answers[i]); err != nil {
				return err
			}
		}
		_, err := p.text.WriteTo(p.stdout)
		return err
	}
	page, whole := p.answerPage(p.full), p.full || p.arithmetic
	if p.rows == len(batch.rows) && !whole {
		page.summaryHeading()
	}
	for i := range batch.answers {
		if applicant := batch.rows[i].Applicant(); whole {
			page.answer(&applicant, &batch.answers[i]).line("")
		} else {
			page.summary(&applicant, &batch.answers[i])
		}
	}
	return page.flush()
}

func (p *answerPrinter) finish() error {
	var counts []string
	for _, verdict := range []answer.Verdict{answer.Match, answer.Review, answer.NoFile, answer.TooBroad, ""} {
		if n := p.verdicts[verdict]; n > 0 {
			counts = append(counts, fmt.Sprintf("%s %s", words.Number(n), strings.ToLower(verdictLooks[verdict].word)))
		}
	}
	if p.rows == 0 {
		p.warnf("There are no rows in %s.", p.file)
	} else {
		p.warnf("Answered %s: %s.", words.Count(p.rows, "applicant"), strings.Join(counts, ", "))
		p.warnf("%s", describeScreening(p.lists, p.hit))
		p.warnf("All clear: %s of %s.", words.Number(p.clear), words.Number(p.rows))
	}
	for _, code := range answer.GapCodes {
		if count, found := p.gaps[code]; found {
			p.warnf("%s: %s, first on line %d. %s %s",
				code.Label(), words.Count(count.answers, "applicant"), count.line, count.reason, risk.Remedy(code))
		}
	}
	if p.verdicts[""] > 0 {
		return errSomeRefused
	}
	return nil
}
