package learn

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"namesake/app/files/intake"
	"namesake/matching/marks"
)

// ReadQuestions reads a truth file, and the file of applicants that it speaks of, if it is of that layout.
// With no truth file, the applicants' questions are Unanswered.
func ReadQuestions(ctx context.Context, truthPath, applicantsPath string, reading intake.Options) ([]Question, error) {
	if truthPath == "" {
		return aboutApplicants(ctx, nil, applicantsPath, reading)
	}
	truth, err := intake.ReadTruth(ctx, truthPath)
	switch {
	case err != nil:
		return nil, err
	case len(truth.Applicants) > 0 && applicantsPath == "":
		return nil, fmt.Errorf("%s speaks of applicants; name their file with --file", truthPath)
	case len(truth.Applicants) > 0:
		return aboutApplicants(ctx, truth.Applicants, applicantsPath, reading)
	case applicantsPath != "":
		return nil, fmt.Errorf("%s speaks of records on file, not of applicants; leave out --file", truthPath)
	}
	var questions []Question
	for _, person := range truth.People {
		for i, ref := range person {
			others := slices.Concat(person[:i], person[i+1:])
			questions = append(questions, Question{Record: ref, Truth: marks.Truth{Own: others}})
		}
	}
	return questions, nil
}

func aboutApplicants(
	ctx context.Context, truths map[string]marks.Truth, path string, reading intake.Options,
) (questions []Question, _ error) {
	file, err := intake.Open(ctx, path, reading)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // It was only read.
	for {
		var row intake.Row
		err := file.Next(ctx, &row)
		if errors.Is(err, io.EOF) {
			return questions, nil
		}
		if err != nil {
			return nil, err
		}
		applicant := row.Applicant()
		truth, known := truths[applicant.ID]
		switch {
		case row.Refusal != "":
			return nil, fmt.Errorf("%s:%d: %s", path, row.Line, row.Refusal)
		case !known && truths != nil:
			return nil, fmt.Errorf("%s:%d: the truth file has no row for this applicant", path, row.Line)
		}
		questions = append(questions, Question{Applicant: applicant, Truth: truth, Unanswered: !known})
	}
}
