// Package intake reads banks' files as they are really sent, one row at a time.
//
// A source gives the bytes, as often as they are needed. A format (delimited text, a workbook or JSON)
// finds the headings and hands each cell to a draft, under the field that its heading stands for.
// The draft becomes a Row, and Reader settles which way round the row's dates are written.
//
// Values stay as they were written, apart from padding and the ways that programs write "nothing".
// A bad row is returned with the cause of its refusal, so that the rest of the file can still be read.
package intake

// The limits on what is read. Each keeps memory bounded whatever a file holds.
const (
	maxRowBytes      = 1 << 20
	maxRecordBytes   = 2 << 20
	maxHeadingBytes  = 1000
	maxRowLines      = 100
	maxValueBytes    = 2000
	maxValues        = 200
	maxColumns       = 2000
	maxTitleRows     = 50
	maxJSONDepth     = 16
	maxWorkbookBytes = 256 << 20
	// Each different text of a workbook takes some 200 bytes of memory.
	maxWorkbookTexts = 1_500_000
	// Tables shrink ten to fifty times, and gzip can shrink one repeated text a thousand times.
	maxGzipRatio = 300
)
