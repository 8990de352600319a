package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"iter"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"satisfactory/internal/format"
	"satisfactory/model"
	"satisfactory/protocol"
)

// viewMark is a name defined on each sheet that only shows a plan, so that reading passes over it.
const viewMark = "PlanView"

// workbook is an open .xlsx file. Its cells are scanned here rather than by excelize, whose rows do not tell a time
// from a number, or a percentage from a fraction, and take several times as long.
type workbook struct {
	file    *excelize.File
	epoch   time.Time
	strings []string
	formats map[int]numberFormat
}

// ReadWorkbook reads a request from an .xlsx file. A fault in it is a *protocol.Error.
func ReadWorkbook(catalog model.Catalog, data []byte, options Options) (*format.Document, error) {
	const saveAgain = `this is not an .xlsx workbook, or it is damaged or has a password. Save it again as "Excel Workbook (.xlsx)"`
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, refuse(CodeBrokenFile, "", saveAgain)
	}
	// The sizes are the archive's own word, but archive/zip inflates no part beyond its word.
	var size uint64
	for _, part := range archive.File {
		if size += min(part.UncompressedSize64, protocol.MaxRequestBytes+1); size > protocol.MaxRequestBytes {
			return nil, refuse(format.CodeLimitExceeded, "", "%s", tooLarge)
		}
	}
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: protocol.MaxRequestBytes, UnzipXMLSizeLimit: protocol.MaxRequestBytes})
	if err != nil {
		return nil, refuse(CodeBrokenFile, "", saveAgain)
	}
	defer file.Close()
	// The document keeps its reader, to place issues, and that must not keep the unpacked file.
	defer file.Pkg.Clear()
	sources, ok := (&workbook{file: file, epoch: epoch1900, formats: map[int]numberFormat{}}).sources()
	if !ok {
		return nil, refuse(CodeBrokenFile, "", saveAgain)
	}
	return read(catalog, sources, options)
}

func (w *workbook) sources() (sources []source, ok bool) {
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	properties, err := w.file.GetWorkbookProps()
	if err != nil || xml.Unmarshal(w.part("_rels/workbook.xml.rels"), &links) != nil {
		return nil, false
	}
	if properties.Date1904 != nil && *properties.Date1904 {
		w.epoch = epoch1904
	}
	worksheets := map[string]string{}
	for _, link := range links.Relationship {
		switch path.Base(link.Type) {
		case "worksheet":
			worksheets[link.ID] = link.Target
		case "sharedStrings":
			w.strings = sharedStrings(w.part(link.Target))
		}
	}
	marks := w.file.GetDefinedName()
	for _, s := range w.file.WorkBook.Sheets.Sheet {
		isView := slices.ContainsFunc(marks, func(mark excelize.DefinedName) bool { return mark.Name == viewMark && mark.Scope == s.Name })
		if target, ok := worksheets[s.ID]; ok && !isView {
			sources = append(sources, source{name: s.Name, title: "sheet " + s.Name, open: func(func(string) bool) (dialect, iter.Seq2[row, error]) {
				return dialect{epoch: w.epoch}, w.rows(w.part(target))
			}})
		}
	}
	return sources, true
}

// part gives the file that the workbook links to, or nothing.
func (w *workbook) part(target string) []byte {
	if !strings.HasPrefix(target, "/") {
		target = path.Join("/xl", target)
	}
	content, _ := w.file.Pkg.Load(target[1:])
	data, _ := content.([]byte)
	return data
}
