package sheet

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/nfp"
)

// numberFormat is what a cell's format says about the meaning of its number.
type numberFormat struct {
	temporal, timeOfDay, percent bool
	// width is the number of digits that a whole number is filled to with zeros, as in 007.
	width int
}

func (w *workbook) format(style int) numberFormat {
	f, known := w.formats[style]
	if known {
		return f
	}
	switch s, err := w.file.GetStyle(style); {
	case err != nil:
	case s.CustomNumFmt != nil:
		f = customFormat(*s.CustomNumFmt)
	default:
		f = builtInFormat(s.NumFmt)
	}
	w.formats[style] = f
	return f
}

// builtInFormat knows the formats that ECMA-376 numbers rather than spells out.
func builtInFormat(id int) numberFormat {
	switch {
	case id == 9 || id == 10:
		return numberFormat{percent: true}
	case id >= 18 && id <= 22 || id >= 32 && id <= 35 || id >= 45 && id <= 47:
		return numberFormat{temporal: true, timeOfDay: true}
	}
	return numberFormat{temporal: id >= 14 && id <= 17 || id >= 27 && id <= 36 || id >= 50 && id <= 58}
}

func customFormat(code string) (f numberFormat) {
	if strings.Trim(code, "0") == "" {
		return numberFormat{width: min(len(code), 64)}
	}
	parser := nfp.NumberFormatParser()
	for _, section := range parser.Parse(code) {
		for _, token := range section.Items {
			switch token.TType {
			case nfp.TokenTypeDateTimes, nfp.TokenTypeElapsedDateTimes:
				f.temporal, f.timeOfDay = true, f.timeOfDay || strings.ContainsAny(token.TValue, "hH")
			case nfp.TokenTypePercent:
				f.percent = true
			}
		}
	}
	return f
}

// show writes a cell's number as a person would type it, so that one parser serves workbooks and CSV files alike.
func (f numberFormat) show(value string, epoch time.Time) string {
	if f == (numberFormat{}) && isDigits(value) {
		return value
	}
	n, err := strconv.ParseFloat(value, 64)
	switch {
	case err != nil:
		return value
	case f.temporal && n >= 0 && n < firstSerial:
		seconds := int64(math.Round(n * secondsPerDay))
		return strings.TrimSuffix(fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60), ":00")
	case f.temporal && n >= 0 && n <= lastSerial && !f.timeOfDay && n == math.Trunc(n):
		return serialTime(n, epoch).Format(time.DateOnly)
	case f.temporal && n >= 0 && n <= lastSerial:
		return serialTime(n, epoch).Format(time.DateTime)
	case f.percent:
		return numberText(nearlyWhole(100*n)) + "%"
	}
	text := numberText(nearlyWhole(n))
	if isDigits(text) {
		return strings.Repeat("0", max(0, f.width-len(text))) + text
	}
	return text
}

// nearlyWhole rounds away the error of a formula such as 1.1*100, which a spreadsheet does not show either.
func nearlyWhole(n float64) float64 {
	if whole := math.Round(n); math.Abs(n-whole) < 4e-16*math.Abs(whole) {
		return whole
	}
	return n
}
