"""The ops of 1.13.1 that the newest TensorFlow does not register, and where each came from."""

from __future__ import annotations

_REMOVED = {
    "TensorFlow 1": """
        CompareAndBitpack ExperimentalIdentityIndexedDataset ExperimentalIndexedDatasetGet
        ExperimentalIndexedDatasetMaterialize ExperimentalMaterializedIndexDatasetHandle
        ExperimentalNumaMapAndBatchDataset RemoteFusedGraphExecute
    """,
    "tf.contrib.bigtable": """
        BigtableClient BigtableLookupDataset BigtablePrefixKeyDataset BigtableRangeKeyDataset
        BigtableSampleKeyPairsDataset BigtableSampleKeysDataset BigtableScanDataset BigtableTable
        DatasetToBigtable
    """,
    "tf.contrib.boosted_trees": """
        BucketizeWithInputBoundaries BuildCategoricalEqualitySplits BuildDenseInequalitySplits
        BuildSparseInequalitySplits CenterTreeEnsembleBias CreateQuantileAccumulator
        CreateStatsAccumulatorScalar CreateStatsAccumulatorTensor CreateTreeEnsembleVariable
        DecisionTreeEnsembleResourceHandleOp GradientTreesPartitionExamples GradientTreesPrediction
        GradientTreesPredictionVerbose GrowTreeEnsemble MakeQuantileSummaries
        QuantileAccumulatorAddSummaries QuantileAccumulatorDeserialize QuantileAccumulatorFlush
        QuantileAccumulatorFlushSummary QuantileAccumulatorGetBuckets
        QuantileAccumulatorIsInitialized QuantileAccumulatorSerialize QuantileBuckets
        QuantileStreamResourceHandleOp Quantiles StatsAccumulatorScalarAdd
        StatsAccumulatorScalarDeserialize StatsAccumulatorScalarFlush
        StatsAccumulatorScalarIsInitialized StatsAccumulatorScalarMakeSummary
        StatsAccumulatorScalarResourceHandleOp StatsAccumulatorScalarSerialize
        StatsAccumulatorTensorAdd StatsAccumulatorTensorDeserialize StatsAccumulatorTensorFlush
        StatsAccumulatorTensorIsInitialized StatsAccumulatorTensorMakeSummary
        StatsAccumulatorTensorResourceHandleOp StatsAccumulatorTensorSerialize
        TreeEnsembleDeserialize TreeEnsembleIsInitializedOp TreeEnsembleSerialize
        TreeEnsembleStampToken TreeEnsembleStats TreeEnsembleUsedHandlers
    """,
    "tf.contrib.cloud": """
        BigQueryReader GcsConfigureBlockCache GcsConfigureCredentials
        GenerateBigQueryReaderPartitions
    """,
    "tf.contrib.coder": "PmfToQuantizedCdf RangeDecode RangeEncode",
    "tf.contrib.factorization": "MaskedMatmul WALSComputePartialLhsAndRhs",
    "tf.contrib.ffmpeg": "DecodeAudio DecodeAudioV2 DecodeVideo EncodeAudio EncodeAudioV2",
    "tf.contrib.framework": "ZeroInitializer ZeroVarInitializer",
    "tf.contrib.fused_conv": "FusedConv2DBiasActivation",
    "tf.contrib.hadoop": "SequenceFileDataset",
    "tf.contrib.ignite": "IgniteDataset",
    "tf.contrib.image": """
        AdjustHsvInYiq BipartiteMatch ImageConnectedComponents ImageProjectiveTransform
        SingleImageRandomDotStereograms
    """,
    "tf.contrib.input_pipeline": "ObtainNext",
    "tf.contrib.kafka": "KafkaDataset",
    "tf.contrib.kinesis": "KinesisDataset",
    "tf.contrib.layers": "SparseFeatureCross SparseFeatureCrossV2",
    "tf.contrib.libsvm": "DecodeLibsvm",
    "tf.contrib.memory_stats": "BytesInUse BytesLimit MaxBytesInUse",
    "tf.contrib.nearest_neighbor": "HyperplaneLSHProbes",
    "tf.contrib.periodic_resample": "PeriodicResample PeriodicResampleOpGrad",
    "tf.contrib.reduce_slice_ops": "ReduceSliceMax ReduceSliceMin ReduceSliceProd ReduceSliceSum",
    "tf.contrib.resampler": "Resampler ResamplerGrad",
    "tf.contrib.rpc": "Rpc TryRpc",
    "tf.contrib.seq2seq": "GatherTree",
    "tf.contrib.tensor_forest": """
        CreateFertileStatsVariable CreateTreeVariable DecisionTreeResourceHandleOp
        FeatureUsageCounts FertileStatsDeserialize FertileStatsIsInitializedOp
        FertileStatsResourceHandleOp FertileStatsSerialize FinalizeTree GrowTreeV4
        HardRoutingFunction KFeatureGradient KFeatureRoutingFunction ProcessInputV4
        ReinterpretStringToFloat RoutingFunction RoutingGradient ScatterAddNdim
        StochasticHardRoutingFunction StochasticHardRoutingGradient TensorForestCreateTreeVariable
        TensorForestTreeDeserialize TensorForestTreeIsInitializedOp TensorForestTreePredict
        TensorForestTreeResourceHandleOp TensorForestTreeSerialize TensorForestTreeSize
        TraverseTreeV4 TreeDeserialize TreeIsInitializedOp TreePredictionsV4 TreeSerialize TreeSize
        UnpackPath UpdateModelV4
    """,
    "tf.contrib.text": "SkipGramGenerateCandidates",
    "tf.contrib.tpu": """
        LoadTPUEmbeddingADAMParametersGradAccumDebug
        LoadTPUEmbeddingAdadeltaParametersGradAccumDebug
        LoadTPUEmbeddingAdagradParametersGradAccumDebug LoadTPUEmbeddingFTRLParametersGradAccumDebug
        LoadTPUEmbeddingMomentumParametersGradAccumDebug
        LoadTPUEmbeddingProximalAdagradParametersGradAccumDebug
        LoadTPUEmbeddingRMSPropParametersGradAccumDebug
        RetrieveTPUEmbeddingADAMParametersGradAccumDebug
        RetrieveTPUEmbeddingAdadeltaParametersGradAccumDebug
        RetrieveTPUEmbeddingAdagradParametersGradAccumDebug
        RetrieveTPUEmbeddingFTRLParametersGradAccumDebug
        RetrieveTPUEmbeddingMomentumParametersGradAccumDebug
        RetrieveTPUEmbeddingProximalAdagradParametersGradAccumDebug
        RetrieveTPUEmbeddingRMSPropParametersGradAccumDebug TPUReplicate
    """,
}

ORIGINS = {op: origin for origin, ops in _REMOVED.items() for op in ops.split()}
