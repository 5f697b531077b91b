package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"namesake/app/check/filecheck"
	"namesake/app/files/load"
	"namesake/matching/answer"
	"namesake/matching/risk"
	"namesake/matching/words"
)

// answerPrinter prints a file's answers in order, and counts them.
type answerPrinter struct {
	*shell
	file string
	full bool
	// quiet says that answers are counted but not printed.
	quiet    bool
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
	// hasParties says that an application had several, and hasRefused that a row could not be checked.
	hasParties, hasRefused bool
}

// gapCount is how many answers have a kind of gap, and the first of them.
type gapCount struct {
	answers, line int
	reason        string
}

func (p *answerPrinter) printAll(batches checkedBatches) error {
	for batch, err := range batches {
		if err != nil {
			return err
		}
		if err := p.printBatch(batch); err != nil {
			return err
		}
	}
	return nil
}

func (p *answerPrinter) printBatch(batch filecheck.Batch) error {
	p.progress.clear()
	for i := range batch.Checked {
		checked := &batch.Checked[i]
		p.count(checked.Parties[0].Line, &checked.Answer)
		for place, own := range checked.Answer.EachParty() {
			p.noteTroubles(checked.Parties[place].Line, own)
		}
	}
	if !p.quiet {
		if err := p.print(batch.Checked); err != nil {
			return err
		}
	}
	p.progress.show(batch.Fraction, words.Count(p.rows, p.noun()))
	return nil
}

// noun is what the answers are counted in.
func (p *answerPrinter) noun() string {
	if p.hasParties {
		return "application"
	}
	return "applicant"
}

func (p *answerPrinter) count(line int, result *answer.Answer) {
	p.rows++
	p.hasParties = p.hasParties || len(result.Parties) > 0
	p.verdicts[result.Verdict]++
	if result.Error == "" {
		p.lists = result.Watchlist.Lists
	}
	for _, party := range result.EachParty() {
		if party.Watchlist.Status == answer.HasHits { // An officer on the service is told of a hit, but not its entry.
			p.hit++
		}
	}
	if result.AllClear() {
		p.clear++
	}
	for _, gap := range result.FirstGaps() {
		count := cmp.Or(p.gaps[gap.Code], gapCount{line: line, reason: gap.Reason})
		count.answers++
		p.gaps[gap.Code] = count
	}
}

func (p *answerPrinter) noteTroubles(line int, result *answer.Answer) {
	for _, problem := range result.Problems {
		p.progress.notice(load.Notice{
			Kind: load.Problem, File: p.file, Line: line, Column: problem.Column, Cause: problem.Cause,
		})
	}
	if result.Error != "" {
		p.hasRefused = true
		p.progress.notice(load.Notice{Kind: load.Refused, File: p.file, Line: line, Cause: result.Error})
	}
}

func (p *answerPrinter) print(batch []filecheck.Checked) error {
	if p.json {
		lines := newJSONLines(&p.text)
		for i := range batch {
			if err := lines.Encode(&batch[i].Answer); err != nil {
				return err
			}
		}
		_, err := p.text.WriteTo(p.stdout)
		return err
	}
	page, whole := p.answerPage(p.full), p.full || p.arithmetic
	if p.rows == len(batch) && !whole {
		page.summaryHeading()
	}
	for i := range batch {
		if checked := &batch[i]; whole {
			page.application(checked.Forms, &checked.Answer).line("")
		} else {
			page.summaries(checked.Forms, &checked.Answer)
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
		p.warnf("Answered %s: %s.", words.Count(p.rows, p.noun()), strings.Join(counts, ", "))
		p.warnf("%s", describeScreening(p.lists, p.hit))
		p.warnf("All clear: %s of %s.", words.Number(p.clear), words.Number(p.rows))
	}
	for _, code := range answer.GapCodes {
		if count, found := p.gaps[code]; found {
			p.warnf("%s: %s, first on line %d. %s %s",
				code.Label(), words.Count(count.answers, p.noun()), count.line, count.reason, risk.Remedy(code))
		}
	}
	if p.hasRefused {
		return errSomeRefused
	}
	return nil
}
