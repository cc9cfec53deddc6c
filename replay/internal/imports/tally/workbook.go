package tally

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
)

// ReadWorkbook reads every sheet of an xlsx file that holds a tally.
func ReadWorkbook(file io.Reader, options chatlog.Options) (log *chatlog.Log, err error) {
	// The library indexes by numbers that it takes from the file, and panics on some bad ones.
	defer func() {
		if panicked := recover(); panicked != nil {
			log, err = nil, damagedWorkbook(fmt.Errorf("%v", panicked))
		}
	}()
	// Raw values, since a date's display may hide its year or the order of its parts.
	book, err := excelize.OpenReader(file, excelize.Options{RawCellValue: true, UnzipSizeLimit: chatlog.MaxBytes})
	if err != nil {
		return nil, damagedWorkbook(err)
	}
	defer book.Close()

	tally, anyFound := newReader(options), false
	sheets := book.GetSheetList()
	for _, name := range sheets {
		if len(sheets) > 1 {
			tally.sheet = name
		}
		found, err := readWorksheet(tally, book, name)
		if err != nil {
			return nil, err
		}
		if anyFound = anyFound || found; !found {
			tally.log.Skip("sheets that hold no tally", name)
		}
	}
	if !anyFound {
		return nil, chatlog.Refuse(chatlog.Unknown, "no sheet of this workbook holds a tally; head the column of faces \"Face\" or \"Natural\", or each die's column like \"Red d6\"")
	}
	return tally.finish()
}

func readWorksheet(tally *reader, book *excelize.File, name string) (bool, error) {
	rows, err := book.Rows(name)
	if err != nil {
		return false, damagedWorkbook(err)
	}
	defer rows.Close()
	properties, _ := book.GetWorkbookProps()
	from1904 := properties.Date1904 != nil && *properties.Date1904

	var header columns
	var unreadable error
	number := 0
	found, err := tally.readSheet(func() (row, bool) {
		if unreadable != nil || !rows.Next() {
			return row{}, false
		}
		number++
		var cells []string
		cells, unreadable = rows.Columns(excelize.Options{RawCellValue: true})
		line := newRow(number, cells)
		if header.at(faceColumn) < 0 || header.found() == 1 {
			header = readHeader(line)
		}
		for _, column := range []int{header.at(dateColumn), header.at(timeColumn)} {
			if written, ok := serialTime(line.cell(column), from1904); ok {
				line.cells[column] = written
			}
		}
		return line, true
	})
	if unreadable == nil {
		unreadable = rows.Error()
	}
	if unreadable != nil {
		return false, damagedWorkbook(unreadable)
	}
	return found, err
}

// serialTime spells out a date or a time, which a workbook stores as a number of days.
func serialTime(cell string, from1904 bool) (string, bool) {
	const year1970, year2200 = 25_569, 109_575
	days, err := strconv.ParseFloat(cell, 64)
	if err != nil || !(days >= 0 && days < 1 || days >= year1970 && days < year2200) {
		return "", false
	}
	at, err := excelize.ExcelDateToTime(days, from1904)
	layout := time.DateTime
	if days < 1 {
		layout = time.TimeOnly
	} else if days == math.Trunc(days) {
		layout = time.DateOnly
	}
	return at.Round(time.Second).Format(layout), err == nil
}

func damagedWorkbook(cause error) error {
	return chatlog.Refuse(chatlog.Damaged, "the workbook is damaged (%v); save it again as xlsx or CSV", cause)
}
