// Heights and floating for baked pictures. Copy this, SpumeComponents.cpp and spume_heights.h into a game's module, once.
#pragma once

#include "CoreMinimal.h"
#include "Components/SceneComponent.h"
#include "spume_heights.h"
#include "SpumeComponents.generated.h"

// Add it to the water's actor. Its heights run on the world's clock, as the material's Time node does.
UCLASS(ClassGroup = Spume, meta = (BlueprintSpawnableComponent))
class USpumeHeightsComponent : public UActorComponent
{
    GENERATED_BODY()

public:
    // Within Content: where spume_import.py has put the bake's .bin files. Package it as a non-asset directory.
    UPROPERTY(EditAnywhere, Category = Spume)
    FString Folder = TEXT("Spume/SPUME_BAKE/Heights");

    // In metres and in Spume's axes. Give the material's spume_patch_shift the same.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = Spume)
    FVector PatchShift = FVector::ZeroVector;

    // The Z of the water in the world, above or below a point.
    UFUNCTION(BlueprintPure, Category = Spume)
    double HeightAt(FVector Point) const;

    virtual void BeginPlay() override;

private:
    spume::Heights Heights;
};

// Floats the simulated body that it is attached to. Give a boat one near each corner.
UCLASS(ClassGroup = Spume, meta = (BlueprintSpawnableComponent))
class USpumeFloatComponent : public USceneComponent
{
    GENERATED_BODY()

public:
    USpumeFloatComponent();

    // The actor that has a Spume Heights component.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = Spume)
    TObjectPtr<AActor> Ocean;

    // How far under the surface it rests, in centimetres.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = Spume, meta = (ClampMin = 1))
    double Draft = 30.0;

    // How quickly the water stops it bobbing, in 1/s.
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = Spume, meta = (ClampMin = 0))
    double Damping = 3.0;

    virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;
};
