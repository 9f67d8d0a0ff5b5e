<PAMDataset>
  <PAMRasterBand band="1">
    <NoDataValue le_hex_equiv="33333333333F8FC0">-9.99900000000000E+02</NoDataValue>
  </PAMRasterBand>
</PAMDataset>
