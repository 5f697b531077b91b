package remote

import (
	"context"
	"errors"
	"fmt"

	"namesake/app"
	"namesake/app/serve/api"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// inParts sends n things in order, at most so many at a time, and fewer if the service finds them too large.
func inParts(n, most int, send func(from, to int) error) error {
	for from := 0; from < n; {
		to := min(from+most, n)
		switch err := send(from, to); {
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

// Check implements app.Desk.
func (d *Desk) Check(ctx context.Context, applicants []record.Applicant, options app.CheckOptions) ([]answer.Answer, error) {
	answers := make([]answer.Answer, 0, len(applicants))
	err := inParts(len(applicants), api.MostApplicants, func(from, to int) error {
		request := api.CheckRequest{Applicants: applicants[from:to], CheckOptions: options}
		if len(options.Keys) == len(applicants) {
			request.Keys = options.Keys[from:to]
		}
		part, err := ask(ctx, d, api.Check, request)
		if err == nil && len(part.Answers) != to-from {
			return fmt.Errorf("%w as Namesake does: %d answers for %d applicants", ErrNoAnswer, len(part.Answers), to-from)
		}
		answers = append(answers, part.Answers...)
		return err
	})
	if err != nil {
		return nil, err
	}
	return answers, nil
}

// Put implements app.Desk.
func (d *Desk) Put(ctx context.Context, records []record.Record) (app.PutResult, error) {
	return d.put(ctx, records, false)
}

// Restore implements app.Desk.
func (d *Desk) Restore(ctx context.Context, records []record.Record) (app.PutResult, error) {
	return d.put(ctx, records, true)
}

// recordsPerRequest sends fewer of wide records, which the service would otherwise refuse only once they were encoded.
func recordsPerRequest(records []record.Record) int {
	size := int64(1)
	for i := range records {
		size += int64(records[i].Size())
	}
	const share = 0.75 // JSON takes a little more room.
	fitting := share * float64(api.Put.Bytes) * float64(len(records)) / float64(size)
	return max(1, min(api.MostRecords, int(fitting)))
}

func (d *Desk) put(ctx context.Context, records []record.Record, restore bool) (result app.PutResult, _ error) {
	most := recordsPerRequest(records)
	if d.private {
		most = len(records)
	}
	err := inParts(len(records), most, func(from, to int) error {
		part, err := ask(ctx, d, api.Put, api.PutRequest{Records: records[from:to], Restore: restore})
		result.HeldBack += part.HeldBack
		for i, problems := range part.Problems {
			if i < 0 || i >= to-from {
				return fmt.Errorf("%w as Namesake does: it speaks of a record that was not sent", ErrNoAnswer)
			}
			if result.Problems == nil {
				result.Problems = map[int][]record.Problem{}
			}
			result.Problems[from+i] = problems
		}
		return err
	})
	return result, err
}

// Delete implements app.Desk.
func (d *Desk) Delete(ctx context.Context, refs []record.Ref) (missing []record.Ref, _ error) {
	err := inParts(len(refs), api.MostRecords, func(from, to int) error {
		part, err := ask(ctx, d, api.Delete, api.DeleteRequest{Records: refs[from:to]})
		missing = append(missing, part.Missing...)
		return err
	})
	return missing, err
}
