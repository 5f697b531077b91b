package load

import (
	"slices"
	"strings"

	"namesake/app/onfile"
	"namesake/app/onfile/sources"
	"namesake/matching/record"
	"namesake/matching/update"
)

// sightings are the sources and the records that a pass has met.
type sightings struct {
	known sources.Sources
	// sources are under their own names, and spellings under each way in which a row has written one.
	sources, spellings map[string]*sourceSeen
	ids                idSet
	// refused holds the records whose rows could not be read, and refusedUnknown counts the rows that name none.
	refused        map[record.Ref]bool
	refusedUnknown int
}

type sourceSeen struct {
	onfile.SourceEnding
	// isInFile says that the file being read speaks for the source.
	isInFile bool
	noted    *update.Columns
}

func newSightings(known sources.Sources, isFull bool) sightings {
	s := sightings{known: known, sources: map[string]*sourceSeen{}, spellings: map[string]*sourceSeen{}}
	if isFull {
		// An ID that was forgotten would be removed.
		s.ids.slotLimit, s.refused = 1<<40, map[record.Ref]bool{}
	}
	return s
}

// source returns the source that a name stands for: one on file, or else the first spelling that the load met.
func (s *sightings) source(written string) *sourceSeen {
	if seen := s.spellings[written]; seen != nil {
		return seen
	}
	written = strings.Clone(written)
	name, key := written, "\x00"+strings.ToLower(written)
	if source := s.known.Named(written); source != nil {
		name, key = source.Name, "\x01"+source.Name
	}
	if s.spellings[key] == nil {
		s.spellings[key] = &sourceSeen{SourceEnding: onfile.SourceEnding{Source: name}}
	}
	s.spellings[written] = s.spellings[key]
	return s.spellings[key]
}

func (s *sourceSeen) note(columns *update.Columns) {
	s.isInFile = true
	if columns != s.noted && columns != nil {
		s.noted, s.Kinds = columns, s.Kinds.Add(columns.Kinds)
	}
}

func (s *sightings) refuse(ref record.Ref) {
	switch {
	case s.refused == nil:
	case ref.ID == "":
		s.refusedUnknown++
	default:
		s.refused[ref.Clone()] = true
	}
}

// endFile adds to the load's sources those that a file spoke for. Rows that came in no file have no name.
func (s *sightings) endFile(name string) {
	for _, source := range s.spellings {
		if !source.isInFile {
			continue
		}
		source.isInFile = false
		s.sources[source.Source] = source
		if name != "" && !slices.Contains(source.FileNames, name) {
			source.FileNames = append(source.FileNames, name)
		}
	}
}
