package remote

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/onfile"
	"namesake/app/serve/api"
	"namesake/matching/answer"
)

// inParts sends n things in order, at most so many at a time, and fewer if the service finds them too large.
func inParts(n, most int, send func(from, to int) error) error {
	for from := 0; from < n; {
		to := min(from+most, n)
		err := send(from, to)
		switch {
		case err == nil:
			from = to
		case errors.Is(err, api.ErrTooLarge) && to-from > 1:
			most = (to - from) / 2
		default:
			return err
		}
	}
	return nil
}

func (c *Client) checkInParts(ctx context.Context, whole *check.Request, result *check.Answers) error {
	applications := whole.Applications()
	answers := make([]answer.Answer, 0, len(applications))
	err := inParts(len(applications), api.MostApplicants, func(from, to int) error {
		request := partOf(whole, slices.Concat(applications[from:to]...))
		if len(request.Applicants) > api.MostApplicants {
			return api.ErrTooLarge
		}
		var part check.Answers
		if err := c.ask(ctx, app.Call{UseCase: app.Check.UseCase, Request: &request, Result: &part}); err != nil {
			return err
		}
		if len(part.Answers) != to-from {
			return fmt.Errorf("%w as Namesake does: %d answers for %d applications", ErrNoAnswer, len(part.Answers), to-from)
		}
		// Without its gaps, an answer that is not complete would be shown in green.
		if slices.ContainsFunc(part.Answers, func(a answer.Answer) bool { return a.Error == "" && a.Gaps == nil }) {
			return errors.New("the service does not say what it left unchecked: upgrade it to this release")
		}
		answers = append(answers, part.Answers...)
		return nil
	})
	if err == nil {
		result.Answers = answers
	}
	return err
}

// partOf returns the request for the applicants at some places.
func partOf(whole *check.Request, places []int) check.Request {
	part := check.Request{Options: whole.Options}
	hasKeys := len(whole.Keys) == len(whole.Applicants)
	if hasKeys {
		part.Keys = nil
	}
	for _, place := range places {
		part.Applicants = append(part.Applicants, whole.Applicants[place])
		if hasKeys {
			part.Keys = append(part.Keys, whole.Keys[place])
		}
	}
	return part
}

// recordsPerRequest sends fewer of wide records, which the service would otherwise refuse only once they were encoded.
func recordsPerRequest(records []onfile.Row) int {
	size := int64(1)
	for i := range records {
		size += int64(records[i].Size())
	}
	const share = 0.75 // JSON takes a little more room.
	fitting := share * float64(app.Put.Limits.Bytes) * float64(len(records)) / float64(size)
	return max(1, min(api.MostRecords, int(fitting)))
}

func (c *Client) putInParts(
	ctx context.Context, useCase *app.UseCase, whole *onfile.PutRequest, result *onfile.PutResult,
) error {
	most := len(whole.Records)
	if !c.private {
		most = recordsPerRequest(whole.Records)
	}
	// A guest may be asking for the second time.
	*result = onfile.PutResult{}
	return inParts(len(whole.Records), most, func(from, to int) error {
		var part onfile.PutResult
		request := onfile.PutRequest{Records: whole.Records[from:to], Columns: whole.Columns, PutOptions: whole.PutOptions}
		if err := c.ask(ctx, app.Call{UseCase: useCase, Request: &request, Result: &part}); err != nil {
			return err
		}
		places := slices.AppendSeq(slices.Collect(maps.Keys(part.Problems)), maps.Keys(part.Refusals))
		isUnsent := func(place int) bool { return place < 0 || place >= to-from }
		if len(part.Outcomes) != to-from || slices.ContainsFunc(places, isUnsent) {
			return fmt.Errorf("%w as Namesake does: it answered about records that were not sent", ErrNoAnswer)
		}
		result.Append(&part)
		return nil
	})
}

func (c *Client) deleteInParts(ctx context.Context, whole *onfile.DeleteRequest, result *onfile.Deleted) error {
	return inParts(len(whole.Records), api.MostRecords, func(from, to int) error {
		var part onfile.Deleted
		request := onfile.DeleteRequest{Records: whole.Records[from:to]}
		err := c.ask(ctx, app.Call{UseCase: app.Delete.UseCase, Request: &request, Result: &part})
		result.Missing = append(result.Missing, part.Missing...)
		return err
	})
}
