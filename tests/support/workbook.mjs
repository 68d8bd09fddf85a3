import { files } from './inputs.mjs';
import { zip } from './zip.mjs';

/** An xlsx file whose cells start at B3, under a title. */
export function workbook(table) {
  const cell = (value, place) =>
    Number.isNaN(Number(value))
      ? `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`
      : value && `<c r="${place}"><v>${value}</v></c>`;
  const rows = ['Round 1', '', ...table.split('\n')].map(
    (line, row) =>
      `<row r="${row + 1}">${line
        .split(',')
        .map((value, column) => cell(value, 'BCD'[column] + (row + 1)))
        .join('')}</row>`,
  );
  const office = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const related = (type, target) =>
    `<Relationships><Relationship Id="r" Type="${office}/${type}" Target="${target}"/></Relationships>`;
  return zip(
    files({
      '_rels/.rels': related('officeDocument', 'xl/workbook.xml'),
      'xl/workbook.xml': `<workbook xmlns:r="${office}"><sheets><sheet name="Data" sheetId="1" r:id="r"/></sheets></workbook>`,
      'xl/_rels/workbook.xml.rels': related('worksheet', 'worksheets/sheet1.xml'),
      'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${rows.join('')}</sheetData></worksheet>`,
    }),
  );
}
