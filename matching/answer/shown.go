package answer

import "namesake/matching/words"

// Shown returns the field for people to read, with birth dates in the US style. JSON keeps them as 1981-03-14.
func (f Field) Shown() Field {
	if f.Field == "dob" {
		f.Applicant, f.OnFile = words.ShortDate(f.Applicant), words.ShortDate(f.OnFile)
	}
	return f
}
